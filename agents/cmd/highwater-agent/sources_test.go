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

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

func fixtures(t *testing.T) (paths []string) {
	for _, reader := range sourcesOf[source.ReaderType]() {
		found, _ := filepath.Glob("../../internal/source/" + reader.Name + "/testdata/*.yaml")
		if found == nil {
			t.Errorf("source %s has no fixtures", reader.Name)
		}
		paths = append(paths, found...)
	}
	return paths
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
	if !slices.Equal(granted, slices.Compact(needed)) || strings.Contains(fmt.Sprint(granted), "secrets") {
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
	for _, path := range fixtures(t) {
		for _, fields := range objectsIn(t, path) {
			group, version, _ := strings.Cut(fields.String("apiVersion"), "/")
			if version == "" || group == "apps" || group == "storage.k8s.io" {
				continue
			}
			i := slices.IndexFunc(allKinds, func(k *object.Kind) bool { return k.Group == group && k.Name == fields.String("kind") })
			definitions, _ := filepath.Glob(filepath.Join(folder, "*", group+"_"+allKinds[i].Resource+".yaml"))
			if definitions == nil {
				t.Fatalf("%s has no CRD for %s", folder, allKinds[i])
			}
			if err := validate.AgainstSchema(schemaOf(t, definitions[0], version), map[string]any(fields), strfmt.Default); err != nil {
				t.Errorf("%s: %s: %v", path, fields.Key(), err)
			}
		}
	}
}

func schemaOf(t *testing.T, path, version string) *spec.Schema {
	for _, v := range objectsIn(t, path)[0].List("spec.versions") {
		if v.String("name") == version && v.Bool("served") {
			var schema spec.Schema
			encoded, _ := json.Marshal(refusingUnknownFields(v.Map("schema.openAPIV3Schema")))
			if err := json.Unmarshal(encoded, &schema); err != nil {
				t.Fatal(err)
			}
			return &schema
		}
	}
	t.Fatalf("%s does not serve %s", path, version)
	return nil
}

// refusingUnknownFields catches a misspelt field, which the API server would drop without a word.
func refusingUnknownFields(schema object.Fields) object.Fields {
	for name := range schema.Map("properties") {
		schema["additionalProperties"] = schema.Bool("x-kubernetes-preserve-unknown-fields")
		refusingUnknownFields(schema.Map("properties." + name))
	}
	if items := schema.Map("items"); items != nil {
		refusingUnknownFields(items)
	}
	return schema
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
	for _, path := range slices.Repeat(fixtures(t), 10) {
		view := object.View{}
		for _, kind := range allKinds {
			view[kind] = object.Collection{Items: map[object.Key]any{}}
		}
		for _, fields := range append(objectsIn(t, clusterFixture), objectsIn(t, path)...) {
			kind, key := allKinds[slices.IndexFunc(allKinds, func(k *object.Kind) bool { return k.Name == fields.String("kind") })], fields.Key()
			damage(map[string]any(fields))
			if fields.Key().Name != "" {
				view[kind].Items[key] = kind.Keep(fields)
			}
		}
		draft := sourcetest.Collector(sourcesOf[source.ReaderType]()...).Read(view, sourcetest.Now)
		for _, ref := range draft.Refs() {
			if _, err := json.Marshal(draft.Workload(ref)); err != nil || ref.Name == "" || ref.Kind == "" {
				t.Errorf("%s: %s: %v", path, ref, err)
			}
		}
	}
}
