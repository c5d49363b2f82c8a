// Package dump reads the output of `kubectl get -o yaml` or `-o json` in place of a live cluster.
package dump

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/textfile"
)

var errLacking = errors.New("not in the dump")

// Dump is what some files hold.
type Dump struct {
	View object.View
	// TakenAt is the time of the oldest file.
	TakenAt time.Time
	// Lacking are the kinds that the sources need, and that the files do not show.
	Lacking []*object.Kind

	kinds   []*object.Kind
	owners  map[string]bool
	objects int
}

// Read reads files and folders. Of an object that comes twice, the newer file's stands.
// kubectl prints nothing for a kind without objects, so none names the kinds known to have none.
func Read(paths []string, kinds, none []*object.Kind) (*Dump, error) {
	files, err := listFiles(paths)
	if err != nil {
		return nil, err
	}
	d := &Dump{View: object.View{}, TakenAt: files[0].modified, kinds: kinds, owners: map[string]bool{}}
	for _, file := range files {
		err := readDocuments(file.path, func(document any, line int) error {
			if err := d.add(document, "", ""); err != nil {
				return textfile.ErrorAt(file.path, line, "%v", err)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	// An empty report would tell the server that every workload is gone.
	if d.objects == 0 {
		return nil, fmt.Errorf("%s: holds no object of a kind that the agent reads", strings.Join(paths, ", "))
	}
	for _, kind := range kinds {
		_, shown := d.View[kind]
		if !shown && slices.Contains(none, kind) && !kind.Optional {
			d.View[kind] = object.Collection{Items: map[object.Key]any{}}
		}
		if needed := !kind.Optional || d.owners[kind.ImpliedByOwner]; needed && !shown && !slices.Contains(none, kind) {
			d.View[kind], d.Lacking = object.Collection{Undumped: true, Err: errLacking}, append(d.Lacking, kind)
		}
	}
	return d, nil
}

// add takes an object or a list. The items of a typed list, as the API returns it, name no kind of their own.
func (d *Dump) add(document any, apiVersion, kindName string) error {
	var fields object.Fields
	switch document := document.(type) {
	case nil:
		return nil
	case []any:
		for i, item := range document {
			if err := d.add(item, apiVersion, kindName); err != nil {
				return fmt.Errorf("item %d: %w", i+1, err)
			}
		}
		return nil
	case map[string]any:
		fields = document
	default:
		return errors.New("this is not a Kubernetes object: make the dump with kubectl get -o yaml")
	}
	apiVersion, kindName = cmp.Or(fields.String("apiVersion"), apiVersion), cmp.Or(fields.String("kind"), kindName)
	_, hasItems := fields["items"]
	switch {
	case kindName == "" && hasItems:
		return errors.New("the list has no kind, so the file may be cut short")
	case kindName == "" || apiVersion == "":
		return errors.New("this is not a Kubernetes object: it needs an apiVersion and a kind")
	case hasItems && fields.String("metadata.continue") != "":
		return errors.New("this is only one page of a list: make the dump with kubectl get -o yaml")
	case hasItems && strings.HasSuffix(kindName, "List"):
		kindName = strings.TrimSuffix(kindName, "List")
		d.show(apiVersion, kindName)
		return d.add(fields["items"], apiVersion, kindName)
	}
	for _, kind := range d.show(apiVersion, kindName) {
		if fields.Key().Name == "" {
			return fmt.Errorf("a %s has no name", kindName)
		}
		d.View[kind].Items[fields.Key()] = kind.Keep(fields)
		d.objects++
		if owner := fields.Controller().String("kind"); owner != "" {
			d.owners[owner] = true
		}
	}
	return nil
}

// show notes that the dump covers a kind, and returns those of that name that can be read in this version.
func (d *Dump) show(apiVersion, name string) []*object.Kind {
	group, version, grouped := strings.Cut(apiVersion, "/")
	if !grouped {
		group, version = "", apiVersion
	}
	var readable []*object.Kind
	for _, kind := range d.kinds {
		if kind.Group != group || kind.Name != name {
			continue
		}
		collection := d.View[kind]
		if collection.Items == nil {
			collection.Items = map[object.Key]any{}
		}
		if slices.Contains(kind.Versions, version) {
			readable = append(readable, kind)
		} else {
			collection.Err = fmt.Errorf("version %s is not one that this agent knows", version)
		}
		d.View[kind] = collection
	}
	return readable
}

// Flags make kubectl get print a dump.
const Flags = "--all-namespaces --show-managed-fields -o yaml"

// Command is the line that gets some kinds.
func Command(kinds []*object.Kind) string {
	return "kubectl get " + Names(kinds) + " " + Flags
}

// Names joins kinds as kubectl takes them.
func Names(kinds []*object.Kind) string {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.String())
	}
	return strings.Join(names, ",")
}
