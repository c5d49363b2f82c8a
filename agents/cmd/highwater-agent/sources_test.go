package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

// withoutPublicCRD are the groups, and single kinds, whose fixtures no upstream schema checks.
var withoutPublicCRD = []string{
	"CephFilesystem.ceph.rook.io",
	"config.kio.kasten.io", "apps.kio.kasten.io", "actions.kio.kasten.io", "volsync.backube", "stork.libopenstorage.org",
	"Setting.longhorn.io", "cstor.openebs.io", "acid.zalan.do",
}

// fixture is the files that make one cluster: a source's testdata/base, and one case.
type fixture []string

func fixtures(t *testing.T) (all []fixture) {
	for _, reader := range sourcesOf[source.ReaderType]() {
		folder := "../../internal/source/" + reader.Name + "/testdata/"
		base, _ := filepath.Glob(folder + "base/*.yaml")
		cases, _ := filepath.Glob(folder + "*.yaml")
		if cases == nil {
			t.Errorf("source %s has no fixtures", reader.Name)
		}
		for _, path := range cases {
			all = append(all, append(slices.Clip(base), path))
		}
	}
	return all
}

func (f fixture) objects(t *testing.T) (objects []object.Fields) {
	for _, path := range f {
		objects = append(objects, objectsIn(t, path)...)
	}
	return slices.DeleteFunc(objects, func(fields object.Fields) bool { return fields == nil })
}

func typeOf(fields object.Fields) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(fields.String("apiVersion"), fields.String("kind"))
}

func TestTheRoleGrantsExactlyWhatSourcesRead(t *testing.T) {
	var granted, needed []string
	for _, manifest := range objectsIn(t, "../../../deploy/agent-rbac.yaml") {
		for _, rule := range manifest.List("rules") {
			for _, resource := range rule.Strings("resources") {
				granted = append(granted, fmt.Sprint(rule.Strings("apiGroups"), resource, rule.Strings("verbs")))
			}
		}
	}
	for _, kind := range allKinds {
		needed = append(needed, fmt.Sprintf("[%s]%s[get list watch]", kind.Group, kind.Resource))
	}
	slices.Sort(granted)
	slices.Sort(needed)
	if !slices.Equal(slices.Compact(granted), slices.Compact(needed)) || strings.Contains(fmt.Sprint(granted), "secrets") {
		t.Errorf("granted %v\nneeded %v", granted, needed)
	}
}

func TestTheDocsNameEveryKind(t *testing.T) {
	docs, _ := os.ReadFile("../../../docs/sources.md")
	for _, kind := range allKinds {
		if !strings.Contains(string(docs), "`"+kind.Resource+"`") {
			t.Errorf("docs/sources.md does not name %s", kind)
		}
	}
}

func TestFixturesPassTheUpstreamSchemas(t *testing.T) {
	folder := os.Getenv("HIGHWATER_TEST_CRDS")
	if folder == "" {
		t.Skip("set HIGHWATER_TEST_CRDS to a folder with each project's CRDs in a folder of its own")
	}
	definitions, schemas := definitionsIn(t, folder), map[schema.GroupVersionKind]*spec.Schema{}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(fixtures(t)...)))) {
		for _, fields := range (fixture{path}).objects(t) {
			kind := typeOf(fields)
			builtIn := !strings.Contains(kind.Group, ".") || kind.Group == "storage.k8s.io"
			if builtIn || slices.Contains(withoutPublicCRD, kind.Group) || slices.Contains(withoutPublicCRD, kind.GroupKind().String()) {
				continue
			}
			if schemas[kind] == nil {
				schemas[kind] = schemaOf(t, definitions[kind.GroupKind()], kind.Version)
			}
			if schemas[kind] == nil {
				// A version that the agent does not know is a case of its own.
				known := func(k *object.Kind) bool { return k.Group == kind.Group && slices.Contains(k.Versions, kind.Version) }
				if definitions[kind.GroupKind()] == nil || slices.ContainsFunc(allKinds, known) {
					t.Errorf("%s: %s has no CRD that serves %s", path, folder, kind)
				}
			} else if err := validate.AgainstSchema(schemas[kind], map[string]any(fields), strfmt.Default); err != nil {
				t.Errorf("%s: %s: %v", path, fields.Key(), err)
			}
		}
	}
}

func definitionsIn(t *testing.T, folder string) map[schema.GroupKind]object.Fields {
	definitions := map[schema.GroupKind]object.Fields{}
	paths, _ := filepath.Glob(filepath.Join(folder, "*", "*.yaml"))
	for _, f := range fixture(paths).objects(t) {
		definitions[schema.GroupKind{Group: f.String("spec.group"), Kind: f.String("spec.names.kind")}] = f
	}
	return definitions
}

// schemaOf is nil where the definition does not serve the version.
func schemaOf(t *testing.T, definition object.Fields, version string) (found *spec.Schema) {
	for _, v := range definition.List("spec.versions") {
		if v.String("name") == version && v.Bool("served") {
			encoded, _ := json.Marshal(refusingUnknownFields(v.Map("schema.openAPIV3Schema")))
			if err := json.Unmarshal(encoded, &found); err != nil {
				t.Fatal(err)
			}
		}
	}
	return found
}

// refusingUnknownFields catches a misspelt field, which the API server would drop without a word.
func refusingUnknownFields(node object.Fields) object.Fields {
	for name := range node.Map("properties") {
		node["additionalProperties"] = node.Bool("x-kubernetes-preserve-unknown-fields")
		// The API server checks metadata itself, whatever a CRD lists of it.
		if name == "metadata" {
			node.Map("properties")[name] = map[string]any{"type": "object"}
		}
		refusingUnknownFields(node.Map("properties." + name))
	}
	if items := node.Map("items"); items != nil {
		refusingUnknownFields(items)
	}
	return node
}

func TestDamagedObjectsStillGiveAReport(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	junk := []any{nil, "", "9999-12-31T23:59:59-23:00", int64(-1), 1e300, true, []any{nil, 1}, map[string]any{}}
	var damage func(any) any
	damage = func(value any) any {
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				value[key] = damage(value[key])
			}
		case []any:
			for i := range value {
				value[i] = damage(value[i])
			}
		}
		if random.IntN(12) == 0 {
			return junk[random.IntN(len(junk))]
		}
		return value
	}
	for _, files := range slices.Repeat(fixtures(t), 10) {
		view := object.View{}
		for _, kind := range allKinds {
			view[kind] = object.Collection{Items: map[object.Key]any{}}
		}
		for _, fields := range files.objects(t) {
			of, key := typeOf(fields), fields.Key()
			damage(map[string]any(fields))
			for _, kind := range allKinds {
				if kind.Group == of.Group && kind.Name == of.Kind && fields.Key().Name != "" {
					view[kind].Items[key] = kind.Keep(fields)
				}
			}
		}
		draft := sourcetest.Collector(sourcesOf[source.ReaderType]()...).Read(view, sourcetest.Now)
		for _, ref := range draft.Refs() {
			if _, err := json.Marshal(draft.Workload(ref)); err != nil || ref.Name == "" || ref.Kind == "" {
				t.Errorf("%s: %s: %v", files, ref, err)
			}
		}
	}
}
