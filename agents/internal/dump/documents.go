package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"highwater.dev/agent/internal/textfile"
)

// visitor takes a document and the line where it starts.
type visitor func(document any, line int) error

var (
	startsAsJSON = regexp.MustCompile(`^\s*(\[\s*)?(\{\s*["}]|\])`)
	// notices are kubectl's own lines, which end up in a dump along with its standard error.
	notices = regexp.MustCompile(`(?m)^(Warning: |No resources found).*$`)
)

func readDocuments(path string, visit visitor) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	if notices.Match(text) {
		text = notices.ReplaceAll(text, nil)
	}
	if startsAsJSON.Match(text) {
		return readJSON(path, text, visit)
	}
	return readYAML(path, text, visit)
}

func readJSON(path string, text []byte, visit visitor) error {
	counted, line := 0, 1
	lineAt := func(offset int) int {
		offset = max(counted, min(offset, len(text)))
		counted, line = offset, line+bytes.Count(text[counted:offset], []byte("\n"))
		return line
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		start := len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], " \t\n"))
		var raw json.RawMessage
		var document any
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return nil
		} else if errors.Is(err, io.ErrUnexpectedEOF) {
			return textfile.ErrorAt(path, lineAt(len(text)-1), "the JSON is cut short")
		} else if err != nil {
			// The decoder's own offset leaves out the space between documents.
			offset := start
			if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text[start:], &raw)); ok {
				offset += int(syntax.Offset) - 1
			}
			return textfile.ErrorAt(path, lineAt(offset), "%v", err)
		}
		// This decoder keeps whole numbers exact, which times in nanoseconds need.
		if err := kjson.Unmarshal(raw, &document); err != nil {
			return textfile.ErrorAt(path, lineAt(start), "%v", err)
		}
		if err := visit(document, lineAt(start)); err != nil {
			return err
		}
	}
}

func readYAML(path string, text []byte, visit visitor) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for line := 1; ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return textfile.YAMLError(path, textfile.FirstUnprintableLine(text, line), err)
		}
		for _, node := range splitAppended(root.Content[0]) {
			line = node.Line
			var document any
			if err := node.Decode(&document); err != nil {
				return textfile.YAMLError(path, line, err)
			}
			if err := visit(withTextKeys(document), line); err != nil {
				return err
			}
		}
	}
}

// splitAppended parts the documents that `kubectl get -o yaml >> file` runs together with no --- between.
func splitAppended(root *yaml.Node) []*yaml.Node {
	if root.Kind != yaml.MappingNode || len(root.Content) == 0 || root.Content[0].Value != "apiVersion" {
		return []*yaml.Node{root}
	}
	var documents []*yaml.Node
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == "apiVersion" {
			documents = append(documents, &yaml.Node{Kind: yaml.MappingNode, Line: pair[0].Line})
		}
		last := documents[len(documents)-1]
		last.Content = append(last.Content, pair...)
	}
	return documents
}

// withTextKeys turns keys such as 8080, which YAML reads as numbers, into text.
func withTextKeys(value any) any {
	switch value := value.(type) {
	case map[any]any:
		fields := map[string]any{}
		for key, item := range value {
			fields[fmt.Sprint(key)] = withTextKeys(item)
		}
		return fields
	case map[string]any:
		for key, item := range value {
			value[key] = withTextKeys(item)
		}
	case []any:
		for i, item := range value {
			value[i] = withTextKeys(item)
		}
	}
	return value
}
