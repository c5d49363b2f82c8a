package kubernetes

import (
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// inlineVolume is a disk or share that a pod names itself, with no claim.
type inlineVolume struct{ id, driver, server string }

func inlineVolumesOf(spec object.Fields) []inlineVolume {
	var inline []inlineVolume
	for _, volume := range spec.List("volumes") {
		name, driver := volume.String("name"), builtInType(volume)
		if driver != unnamedDriver && driver != "hostPath" && !volume.Bool(driver+".readOnly") && isWritten(spec, name) {
			// A claim's name holds no slash, so the ids cannot clash.
			inline = append(inline, inlineVolume{report.Clip(driver+"/"+name, report.MaxIDBytes), driver, volume.String("nfs.server")})
		}
	}
	return inline
}

func (s *scan) placeInline(w *workload, inline inlineVolume) *source.Volume {
	var users []report.Place
	for _, p := range w.Pods {
		if p.Place.Node != "" {
			users = append(users, p.Place)
		}
	}
	found := s.placeVolume(&Volume{driver: inline.driver, server: inline.server}, commonPlace(users))
	volume := &source.Volume{ID: inline.id, Driver: inline.driver, Primary: primary(inline.id, found.place)}
	w.noteRecovery(volume, found)
	return volume
}
