// Package object holds the few fields that sources keep of Kubernetes objects, wherever those came from.
package object

import (
	"fmt"
	"math"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// Fields is a decoded object or a part of one. A field that is missing or of another type reads as zero,
// so a source must make zero the worse case.
type Fields map[string]any

// Get returns the value at a path of keys joined by dots.
func (f Fields) Get(path string) any {
	var value any = map[string]any(f)
	for key := range strings.SplitSeq(path, ".") {
		parent, _ := value.(map[string]any)
		value = parent[key]
	}
	return value
}

// Has says whether a field is set.
func (f Fields) Has(path string) bool { return f.Get(path) != nil }

// String reads any scalar as text, as YAML that was typed by hand leaves numbers unquoted.
func (f Fields) String(path string) string { return text(f.Get(path)) }

// Bool is true only for a true boolean.
func (f Fields) Bool(path string) bool { return f.Get(path) == true }

// Int reads a whole number.
func (f Fields) Int(path string) int64 {
	switch value := f.Get(path).(type) {
	case int64:
		return value
	case int:
		return int64(value)
	case float64:
		if math.Abs(value) < math.MaxInt64 {
			return int64(value)
		}
	}
	return 0
}

// Time reads an RFC 3339 time, or a count of Unix nanoseconds, to the millisecond.
func (f Fields) Time(path string) time.Time {
	if nanoseconds := f.Int(path); nanoseconds > 0 {
		return time.UnixMilli(nanoseconds / 1e6).UTC()
	}
	return ParseTime(f.String(path))
}

// ParseTime reads an RFC 3339 time to the millisecond, also as `date` and Python write it.
// One that a report could not carry is zero.
func ParseTime(text string) time.Time {
	text = strings.Replace(strings.ToUpper(text), " ", "T", 1)
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		parsed, err = time.Parse("2006-01-02T15:04:05Z0700", text)
	}
	if parsed = parsed.UTC(); err != nil || parsed.Unix() <= 0 || parsed.Year() > 9999 {
		return time.Time{}
	}
	return parsed.Truncate(time.Millisecond)
}

// Bytes reads a quantity such as 10Gi.
func (f Fields) Bytes(path string) int64 {
	quantity, err := resource.ParseQuantity(f.String(path))
	if err != nil || quantity.Sign() < 0 || quantity.CmpInt64(1e18) > 0 {
		return 0
	}
	return quantity.Value()
}

// Map returns a part of the object.
func (f Fields) Map(path string) Fields {
	fields, _ := f.Get(path).(map[string]any)
	return fields
}

// List returns the objects in a list.
func (f Fields) List(path string) []Fields {
	items, _ := f.Get(path).([]any)
	var list []Fields
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok {
			list = append(list, fields)
		}
	}
	return list
}

// Strings returns the scalars in a list.
func (f Fields) Strings(path string) []string {
	items, _ := f.Get(path).([]any)
	var list []string
	for _, item := range items {
		list = append(list, text(item))
	}
	return list
}

// StringMap returns the entries of a map whose keys start with prefix, or nil if there are none.
func (f Fields) StringMap(path, prefix string) map[string]string {
	var entries map[string]string
	for key, value := range f.Map(path) {
		if strings.HasPrefix(key, prefix) {
			if entries == nil {
				entries = map[string]string{}
			}
			entries[key] = text(value)
		}
	}
	return entries
}

// Selector reads matchLabels and matchExpressions. One that is absent selects all, and one that is invalid nothing.
func (f Fields) Selector() labels.Selector {
	wanted := metav1.LabelSelector{MatchLabels: f.StringMap("matchLabels", "")}
	for _, e := range f.List("matchExpressions") {
		wanted.MatchExpressions = append(wanted.MatchExpressions, metav1.LabelSelectorRequirement{
			Key: e.String("key"), Operator: metav1.LabelSelectorOperator(e.String("operator")), Values: e.Strings("values"),
		})
	}
	selector, err := metav1.LabelSelectorAsSelector(&wanted)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

// Key is the object's namespace and name.
func (f Fields) Key() Key {
	return Key{Namespace: f.String("metadata.namespace"), Name: f.String("metadata.name")}
}

// Deleting says whether the object waits only for its finalizers.
func (f Fields) Deleting() bool { return f.Has("metadata.deletionTimestamp") }

// Controller returns the reference to the object that manages this one, or nil.
func (f Fields) Controller() Fields {
	for _, owner := range f.List("metadata.ownerReferences") {
		if owner.Bool("controller") && owner.String("kind") != "" && owner.String("name") != "" {
			return owner
		}
	}
	return nil
}

// StatusWritten is when the API server last saw the status change. It is zero without managed fields.
func (f Fields) StatusWritten() time.Time {
	var latest time.Time
	for _, entry := range f.List("metadata.managedFields") {
		if at := entry.Time("time"); entry.String("subresource") == "status" && at.After(latest) {
			latest = at
		}
	}
	return latest
}

func text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case time.Time:
		return value.Format(time.RFC3339Nano)
	case bool, int, int64, float64:
		return fmt.Sprint(value)
	}
	return ""
}
