// Package config reads the agent's YAML file, which has one section for each probe.
package config

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"highwater.dev/agent/internal/textfile"
)

// Section is one top-level key of the file. The zero value is a section that is absent.
type Section struct {
	Path string
	Node *yaml.Node
}

// Load reads the file at path, and refuses any section that is not named in known.
func Load(path string, known []string) (map[string]Section, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	sections := map[string]Section{}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return sections, nil
		} else if err != nil {
			return nil, textfile.YAMLError(path, 1, err)
		}
		root := document.Content[0]
		if root.Tag == "!!null" {
			continue
		}
		if root.Kind != yaml.MappingNode {
			return nil, textfile.ErrorAt(path, root.Line, "expected sections (%s)", strings.Join(known, ", "))
		}
		for pair := range slices.Chunk(root.Content, 2) {
			key := pair[0]
			if !slices.Contains(known, key.Value) {
				return nil, textfile.ErrorAt(path, key.Line, "unknown section %q (known: %s)", key.Value, strings.Join(known, ", "))
			}
			if _, seen := sections[key.Value]; seen {
				return nil, textfile.ErrorAt(path, key.Line, "section %q appears twice", key.Value)
			}
			sections[key.Value] = Section{Path: path, Node: pair[1]}
		}
	}
}

// Decode fills a struct by its yaml tags, and refuses unknown keys. An absent section leaves it as it is.
func (s Section) Decode(into any) error {
	if s.Node == nil {
		return nil
	}
	// Decoding comes first because it refuses aliases that contain themselves.
	if err := s.Node.Decode(into); err != nil {
		return textfile.YAMLError(s.Path, s.Node.Line, err)
	}
	return s.checkKeys(s.Node, reflect.TypeOf(into))
}

// Errorf words an error about the value at a path of keys (strings) and list indexes (ints).
// It names the line of the deepest step that exists.
func (s Section) Errorf(at []any, format string, args ...any) error {
	node := s.Node
	if node == nil {
		node = &yaml.Node{Line: 1}
	}
	for _, step := range at {
		next := child(node, step)
		if next == nil {
			break
		}
		node = next
	}
	return textfile.ErrorAt(s.Path, node.Line, format, args...)
}

// Resolve makes a path from the file relative to the file's folder.
func (s Section) Resolve(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(s.Path), path)
}

func child(node *yaml.Node, step any) *yaml.Node {
	if index, ok := step.(int); ok && node.Kind == yaml.SequenceNode && index < len(node.Content) {
		return node.Content[index]
	}
	if node.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Value == step {
				return pair[1]
			}
		}
	}
	return nil
}

// checkKeys exists because the YAML library can refuse unknown keys only in a whole document.
func (s Section) checkKeys(node *yaml.Node, target reflect.Type) error {
	for target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if reflect.PointerTo(target).Implements(reflect.TypeFor[yaml.Unmarshaler]()) || target == reflect.TypeFor[yaml.Node]() {
		return nil
	}
	switch {
	case node.Kind == yaml.SequenceNode && target.Kind() == reflect.Slice:
		for _, item := range node.Content {
			if err := s.checkKeys(item, target.Elem()); err != nil {
				return err
			}
		}
	case node.Kind == yaml.MappingNode && (target.Kind() == reflect.Map || target.Kind() == reflect.Struct):
		for pair := range slices.Chunk(node.Content, 2) {
			valueType, names := typeOfKey(target, pair[0].Value)
			if valueType == nil {
				return textfile.ErrorAt(s.Path, pair[0].Line, "unknown key %q (known: %s)", pair[0].Value, strings.Join(names, ", "))
			}
			if err := s.checkKeys(pair[1], valueType); err != nil {
				return err
			}
		}
	}
	return nil
}

// typeOfKey returns the type that a key decodes into, or else the keys that exist.
func typeOfKey(target reflect.Type, key string) (reflect.Type, []string) {
	if key == "<<" {
		return target, nil
	}
	if target.Kind() == reflect.Map {
		return target.Elem(), nil
	}
	var names []string
	for field := range target.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if options == "inline" {
			found, inner := typeOfKey(field.Type, key)
			if found != nil {
				return found, nil
			}
			names = append(names, inner...)
			continue
		}
		if !field.IsExported() || name == "-" {
			continue
		}
		if name == "" {
			name = strings.ToLower(field.Name)
		}
		if name == key {
			return field.Type, nil
		}
		names = append(names, name)
	}
	return nil, names
}
