package dump

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"highwater.dev/agent/internal/object"
)

func colour(f object.Fields) *string { return new(f.String("spec.colour")) }

var (
	pods  = object.Define(object.Kind{Name: "Pod", Resource: "pods", Versions: []string{"v1"}}, colour)
	nodes = object.Define(object.Kind{Name: "Node", Resource: "nodes", Versions: []string{"v1"}}, colour)
	sets  = object.Define(object.Kind{Group: "apps", Name: "Set", Resource: "sets", Versions: []string{"v1"}, Optional: true, ImpliedByOwner: "Set"}, colour)
	kinds = []*object.Kind{pods.Kind, nodes.Kind, sets.Kind}
)

const (
	podA  = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {colour: red, 8080: open}\n"
	podB  = "apiVersion: v1\nkind: Pod\nmetadata: {name: b}\nspec: {colour: blue}\n"
	jsonA = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"colour": "red"}}`
	jsonB = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "b"}, "spec": {"colour": "blue"}}`
)

func read(t *testing.T, text string, none ...*object.Kind) (*Dump, error) {
	path := filepath.Join(t.TempDir(), "dump.yaml")
	os.WriteFile(path, []byte(text), 0o600)
	return Read([]string{path}, kinds, none)
}

func colours(d *Dump) (all string) {
	for _, c := range pods.All(d.View) {
		all += *c
	}
	return all
}

func TestReadsDumpsAsTheyAreSaved(t *testing.T) {
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(podA+"---\n"+podB, "\n", "\r\n"))
	for name, text := range map[string]string{
		"documents":    "---\n" + podA + "---\n# nothing\n---\n" + podB + "---\n",
		"appended":     podA + podB,
		"list":         "apiVersion: v1\nitems:\n- " + jsonA + "\n- " + jsonB + "\nkind: List\n",
		"warnings":     "Warning: v1 Endpoints is deprecated: use another\n" + podA + "No resources found\n" + podB,
		"pasted":       "```yaml\n" + strings.ReplaceAll(podA+podB, ": ", ":\u00a0") + "```\n",
		"PowerShell":   powerShell,
		"JSON stream":  "\uFEFF" + jsonA + "\n" + jsonB,
		"JSON array":   "[" + jsonA + "," + jsonB + "]",
		"typed list":   `{"apiVersion": "v1", "kind": "PodList", "items": [{"metadata": {"name": "a"}, "spec": {"colour": "red"}}, ` + jsonB + "]}",
		"foreign kind": podA + podB + strings.Replace(podB, "v1", "example.com/v1", 1) + "apiVersion: v1\nkind: Secret\n",
	} {
		if d, err := read(t, text); err != nil || colours(d) != "redblue" {
			t.Errorf("%s: %v, %+v", name, err, d)
		}
	}
}

func TestNamesTheFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		podA + "---\napiVersion: v1\nkind: a: b\n":  "dump.yaml:7: mapping values are not allowed",
		podA + "---\nreplicas: 3\n":                 "dump.yaml:6: this is not a Kubernetes object",
		podA + "status: \x1b[0m\n":                  "dump.yaml:5: control characters",
		"NAME   READY\na      1/1\n":                "dump.yaml:1: this is not a Kubernetes object",
		"apiVersion: v1\nitems:\n- " + jsonA + "\n": "dump.yaml:1: the list has no kind, so the file may be cut short",
		"apiVersion: v1\nkind: Pod\n":               "dump.yaml:1: a Pod has no name",
		jsonA + "\n\n{\n\"kind\": Pod}":             "dump.yaml:4: invalid character 'P'",
		jsonA + "\n" + jsonB[:30]:                   "dump.yaml:2: the JSON is cut short",
		"apiVersion: v1\nitems: []\nkind: List\n":   "holds no object",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLackingKinds(t *testing.T) {
	owned := strings.Replace(podA, "name: a", "name: a, ownerReferences: [{kind: Set, name: s, controller: true}]", 1)
	for _, c := range []struct {
		text string
		none []*object.Kind
		want string
	}{
		{text: podA, want: "nodes"},
		{text: owned, want: "nodes,sets.apps"},
		{text: owned, none: []*object.Kind{nodes.Kind}, want: "sets.apps"},
		{text: podA + "apiVersion: v1\nkind: NodeList\nitems: []\n", want: ""},
	} {
		d, err := read(t, c.text, c.none...)
		if err != nil || Names(d.Lacking) != c.want || (d.View[nodes.Kind].Err != nil) != strings.Contains(c.want, "nodes") {
			t.Errorf("got %v, %v, want %q", d, err, c.want)
		}
	}
	if d, _ := read(t, podA+strings.Replace(podB, "v1", "v9", 1)); d.View[pods.Kind].Err == nil || colours(d) != "red" {
		t.Errorf("an unknown version passed: %+v", d)
	}
}

func TestAFolderIsAsOldAsItsOldestFileAndTheNewestObjectStands(t *testing.T) {
	folder, old := t.TempDir(), time.Now().Add(-time.Hour).Truncate(time.Second)
	os.Mkdir(filepath.Join(folder, "more"), 0o700)
	for name, text := range map[string]string{"z.YML": strings.Replace(podA, "red", "grey", 1), "a.yaml": podA, "more/b.json": jsonB, "notes.txt": "{", "._a.yaml": "{"} {
		os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)
	}
	os.Chtimes(filepath.Join(folder, "z.YML"), old, old)
	if d, err := Read([]string{folder}, kinds, nil); err != nil || colours(d) != "redblue" || !d.TakenAt.Equal(old) {
		t.Errorf("%v, %+v", err, d)
	}
}
