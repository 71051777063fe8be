package values

import (
	"slices"

	"caselint/expr"
	"caselint/model"
)

const (
	// maxCombinations bounds the objects or lists that stand for one variable. Past it, parts vary one at a time.
	maxCombinations = 256
	// maxDepth and maxPlaces bound the work on one variable, whose links can form a cycle, as in `x = x.next`.
	maxDepth  = 16
	maxPlaces = 4096
	// maxLinked is the number of variables whose every order is tried when they are compared with each other.
	maxLinked = 4
)

// chooser picks the values of one variable and of its parts.
type chooser struct {
	sample        bool
	depth, places int
}

// choose returns at least one value. The name is that of the place, for people.
func (c *chooser) choose(name string, g *group, shape model.Shape) []Representative {
	if len(shape.Values) > 0 {
		return certain(shape.Values)
	}
	if c.places++; c.depth > maxDepth || c.places > maxPlaces {
		c.sample, g = true, gather(nil)
	}
	c.depth++
	defer func() { c.depth-- }()
	c.sample = c.sample || g.inexact || g.compared > maxLinked

	if shape.Type != "" {
		return c.ofType(name, g, shape)
	}
	var all []Representative
	types := g.types()
	for _, shape.Type = range types {
		all = append(all, c.ofType(name, g, shape)...)
	}
	if g.has("typeof") && len(types) == 1 { // the test expects that it can be something else
		other := Representative{Value: "text", Assumes: name + " can be a string"}
		if types[0] == model.TypeString {
			other = Representative{Value: 1.0, Assumes: name + " can be a number"}
		}
		all = append(all, other)
	}
	if slices.ContainsFunc(g.uses, testsForNull) {
		all = append(all, Representative{Value: nil, Assumes: name + " can be null"})
	}
	return all
}

func testsForNull(use expr.Use) bool {
	return use.HasConstant && use.Constant == nil && (isEquality(use.Op) || isOrder(use.Op)) || use.Constant == "undefined" && use.Op == "typeof"
}

func (c *chooser) ofType(name string, g *group, shape model.Shape) []Representative {
	switch shape.Type {
	case model.TypeBool:
		return certain([]bool{true, false})
	case model.TypeInt, model.TypeNumber:
		return certain(g.numbers(shape))
	case model.TypeList:
		return c.lists(name, g)
	case model.TypeObject:
		return c.objects(name, g, shape)
	}
	return c.strings(name, g)
}

func certain[T any](values []T) []Representative {
	all := make([]Representative, len(values))
	for i, value := range values {
		all[i].Value = value
	}
	return all
}

// combinations returns ways to take one value from each part: all of them if they are few enough.
func (c *chooser) combinations(parts [][]Representative) [][]Representative {
	count := 1
	for _, part := range parts {
		count = min(count*len(part), maxCombinations+1)
	}
	all := [][]Representative{make([]Representative, len(parts))}
	for i, part := range parts {
		all[0][i] = part[0]
	}
	c.sample = c.sample || count > maxCombinations
	for i, part := range parts {
		bases := all
		if count > maxCombinations {
			bases = all[:1]
		}
		for _, value := range part[1:] {
			for _, base := range bases {
				if len(all) == maxCombinations {
					return all
				}
				varied := slices.Clone(base)
				varied[i] = value
				all = append(all, varied)
			}
		}
	}
	return all
}
