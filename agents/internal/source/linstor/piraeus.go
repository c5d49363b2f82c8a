package linstor

import (
	"slices"

	"highwater.dev/agent/internal/object"
)

var nodeConnections = object.Define(object.Kind{
	Group: "piraeus.io", Name: "LinstorNodeConnection", Resource: "linstornodeconnections", Versions: []string{"v1"}, Optional: true,
}, keepNodeConnection)

// nodeConnection applies to the pairs of nodes that meet all of any one term, or to all if it has none.
type nodeConnection struct {
	protocol string
	terms    [][]expression
}

type expression struct {
	key, op string
	values  []string
}

func keepNodeConnection(f object.Fields) *nodeConnection {
	c := &nodeConnection{}
	for _, property := range f.List("spec.properties") {
		if property.String("name") == "DrbdOptions/Net/protocol" {
			c.protocol = property.String("value")
		}
	}
	for _, selector := range f.List("spec.selector") {
		var term []expression
		for _, e := range selector.List("matchLabels") {
			term = append(term, expression{e.String("key"), e.String("op"), e.Strings("values")})
		}
		c.terms = append(c.terms, term)
	}
	return c
}

func (c *nodeConnection) selects(a, b map[string]string) bool {
	return len(c.terms) == 0 || slices.ContainsFunc(c.terms, func(term []expression) bool {
		return !slices.ContainsFunc(term, func(e expression) bool { return !e.holds(a, b) })
	})
}

// holds is true of an operator that it does not know, as an object can only weaken a connection.
func (e expression) holds(a, b map[string]string) bool {
	valueA, hasA := a[e.key]
	valueB, hasB := b[e.key]
	inA, inB := hasA && slices.Contains(e.values, valueA), hasB && slices.Contains(e.values, valueB)
	switch e.op {
	case "", "Exists":
		return hasA && hasB
	case "DoesNotExist":
		return !hasA && !hasB
	case "In":
		return inA && inB
	case "NotIn":
		return !inA && !inB
	case "Same":
		return valueA == valueB
	case "NotSame":
		return valueA != valueB || hasA != hasB
	}
	return true
}
