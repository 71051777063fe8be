package values

import (
	"slices"
	"strings"

	"caselint/expr"
	"caselint/model"
)

// maxLength bounds a list or string that is made only to have a length.
const maxLength = 1024

// absent stands, among the values of a part, for leaving the part out.
type absent struct{}

// composed returns a value that is in doubt as far as its parts are.
func composed(value any, parts []Representative) Representative {
	var all []string
	var strays []Unmentioned
	for _, part := range parts {
		if part.Assumes != "" {
			all = append(all, part.Assumes)
		}
		strays = append(strays, part.Unmentioned...)
	}
	return Representative{Value: value, Assumes: strings.Join(all, ", and "), Unmentioned: strays}
}

// objects have the properties that conditions read, and no others.
func (c *chooser) objects(name string, g *group, shape model.Shape) []Representative {
	var keys []string
	var parts [][]Representative
	for _, key := range g.steps() {
		if key == expr.Length || key == expr.Parsed {
			c.sample = true
			continue
		}
		var declared model.Shape
		if property := shape.Properties[key]; property != nil {
			declared = *property
		}
		part := g.part(key)
		values := under(key, c.choose(name+"."+key, part, declared))
		if part.has("has") {
			values = append(values, Representative{Value: absent{}, Assumes: name + " can lack " + key})
		}
		keys, parts = append(keys, key), append(parts, values)
	}
	for _, sought := range g.sought() { // CEL's `"key" in object`
		if key, ok := sought.(string); ok && !slices.Contains(keys, key) {
			keys, parts = append(keys, key), append(parts, []Representative{{Value: true}, {Value: absent{}, Assumes: name + " can lack " + key}})
		}
	}
	c.sample = c.sample || g.compared > 0
	var all []Representative
	for _, combination := range c.combinations(parts) {
		object := map[string]any{}
		for i, part := range combination {
			if part.Value != (absent{}) {
				object[keys[i]] = part.Value
			}
		}
		all = append(all, composed(object, combination))
	}
	return all
}

// sought lists the constants that conditions look for inside the value.
func (g *group) sought() []any {
	var all []any
	for _, use := range g.uses {
		if use.Op == "contains" && use.HasConstant && !slices.Contains(all, use.Constant) {
			all = append(all, use.Constant)
		}
	}
	return all
}

// lengths returns a length for each region that conditions cut, or nil if none reads the length.
func (c *chooser) lengths(g *group) []int {
	if !slices.Contains(g.steps(), expr.Length) {
		return nil
	}
	part, zero := g.part(expr.Length), 0.0
	c.sample = c.sample || part.inexact
	var all []int
	for _, length := range part.numbers(model.Shape{Type: model.TypeInt, Min: &zero}) {
		c.sample = c.sample || length > maxLength
		all = append(all, int(min(length, maxLength)))
	}
	return all
}

// lists have the items that conditions read or look for, cut or padded to the lengths that they test.
func (c *chooser) lists(name string, g *group) []Representative {
	var positions []int
	var parts [][]Representative
	for _, step := range g.steps() {
		if i, ok := position(step); ok && i < maxLength {
			positions, parts = append(positions, i), append(parts, under(step, c.choose(name+"["+step+"]", g.part(step), model.Shape{})))
		}
	}
	sought, lengths := g.sought(), c.lengths(g)
	for _, item := range sought {
		parts = append(parts, []Representative{{Value: item}, {Value: absent{}}})
	}
	// Items that are sought compete for room with those that are read or counted.
	c.sample = c.sample || g.compared > 0 || len(sought) > 0 && len(positions)+len(lengths) > 0
	if lengths == nil {
		lengths = []int{-1} // as long as it turns out
	}
	var all []Representative
	for _, combination := range c.combinations(append(parts, certain(lengths))) {
		list := []any{}
		for i, part := range combination[:len(parts)] {
			if i < len(positions) {
				list = resized(list, max(len(list), positions[i]+1), part.Value)
				list[positions[i]] = part.Value
			} else if part.Value != (absent{}) {
				list = append(list, part.Value)
			}
		}
		if length := combination[len(parts)].Value.(int); length >= 0 {
			list = resized(list, length, unlike(sought))
		}
		all = append(all, composed(list, combination))
	}
	return distinct(all)
}

// resized cuts a list, or pads it with its first item, or with the filler if it has none.
func resized(list []any, length int, filler any) []any {
	if len(list) > 0 {
		filler = list[0]
	}
	for len(list) < length {
		list = append(list, filler)
	}
	return list[:length]
}

func unlike(items []any) string {
	text := "item"
	for slices.Contains(items, any(text)) {
		text += "s"
	}
	return text
}
