package values

import (
	"slices"
	"strconv"

	"caselint/expr"
	"caselint/model"
)

// maxGroup bounds the places that share their constants.
const maxGroup = 64

// member is a place of a group. Its line maps the place's numbers to those of the group's first member.
type member struct {
	*place
	line
}

// group is a place with all that are linked to it. They need the same values.
type group struct {
	members  []member
	uses     []expr.Use // in the first member's terms
	mentions []any
	compared int  // how many members are compared with a variable
	inexact  bool // the uses do not tell every outcome apart
}

func gather(members []member) *group {
	g := &group{members: members}
	for i := 0; i < len(g.members); i++ {
		m := g.members[i]
		for _, l := range m.links {
			reached := member{l.to, line{m.scale * l.scale, m.at(l.offset)}}
			switch known := slices.IndexFunc(g.members, func(m member) bool { return m.place == l.to }); {
			case known < 0 && len(g.members) < maxGroup:
				g.members = append(g.members, reached)
			case known < 0 || g.members[known].line != reached.line:
				g.inexact = true
			}
			g.inexact = g.inexact || l.inexact
		}
		g.take(m)
	}
	return g
}

func (g *group) take(m member) {
	translate := func(value any) any {
		if number, ok := value.(float64); ok {
			return m.at(number)
		}
		return value
	}
	for _, use := range m.uses {
		use.Constant = translate(use.Constant)
		if use.Op == "truthy" && !m.isIdentity() {
			use.Op, use.Constant, use.HasConstant = "!=", m.offset, true
		}
		g.uses = append(g.uses, use)
		g.inexact = g.inexact || use.Inexact || use.Other != nil && !(line{use.Scale, use.Offset}).isIdentity()
	}
	if slices.ContainsFunc(m.uses, func(use expr.Use) bool { return use.Other != nil }) {
		g.compared++
	}
	for _, value := range m.mentions {
		g.mentions = append(g.mentions, translate(value))
	}
}

// steps lists the parts of the group's value that are read.
func (g *group) steps() []string {
	all := map[string]bool{}
	for _, m := range g.members {
		for step := range m.parts {
			all[step] = true
		}
	}
	return sortedKeys(all)
}

func (g *group) part(step string) *group {
	var members []member
	for _, m := range g.members {
		if p := m.parts[step]; p != nil {
			members = append(members, member{p, line{1, 0}})
		}
	}
	return gather(members)
}

func (g *group) has(ops ...string) bool {
	return slices.ContainsFunc(g.uses, func(use expr.Use) bool { return slices.Contains(ops, use.Op) })
}

// constants lists what the group is compared with, which includes what the variables on the other side hold.
func (g *group) constants() []any {
	var all []any
	for _, use := range g.uses {
		if use.HasConstant && (isEquality(use.Op) || isOrder(use.Op)) {
			all = append(all, use.Constant)
		}
	}
	if g.compared > 0 {
		all = append(all, g.mentions...)
	}
	return all
}

func isEquality(op string) bool { return op == "==" || op == "!=" || op == "===" || op == "!==" }

func isOrder(op string) bool { return op == "<" || op == "<=" || op == ">" || op == ">=" }

// types infers what a value with no declared type can be, from how it is used.
func (g *group) types() []model.ValueType {
	var all []model.ValueType
	add := func(t model.ValueType) {
		if t != "" && !slices.Contains(all, t) {
			all = append(all, t)
		}
	}
	for _, step := range g.steps() {
		switch _, isPosition := position(step); {
		case step == expr.Parsed:
			add(model.TypeString)
		case isPosition:
			add(model.TypeList)
		case step != expr.Length:
			add(model.TypeObject)
		}
	}
	for _, use := range g.uses {
		add(impliedType(use))
	}
	if g.compared > 0 {
		for _, value := range g.mentions {
			add(typeOf(value))
		}
	}
	switch {
	case len(all) > 0:
	case g.has("contains"):
		add(model.TypeString)
	case slices.Contains(g.steps(), expr.Length):
		add(model.TypeList)
	case g.compared > 0 || g.has("<", "<=", ">", ">="):
		add(model.TypeNumber)
	case g.has("truthy"):
		add(model.TypeBool)
	default:
		add(model.TypeString)
	}
	return all
}

func impliedType(use expr.Use) model.ValueType {
	switch {
	case use.Op == "typeof":
		switch use.Constant {
		case "boolean":
			return model.TypeBool
		case "string", "number", "object":
			return model.ValueType(use.Constant.(string))
		}
		return ""
	case use.Wants != "":
		return model.ValueType(use.Wants)
	case use.Op == "contains":
		if typeOf(use.Constant) != model.TypeString && use.HasConstant {
			return model.TypeList
		}
		return ""
	}
	return typeOf(use.Constant)
}

func typeOf(value any) model.ValueType {
	switch value.(type) {
	case bool:
		return model.TypeBool
	case float64:
		return model.TypeNumber
	case string:
		return model.TypeString
	}
	return ""
}

// position reads a step as a position in a list.
func position(step string) (int, bool) {
	i, err := strconv.ParseUint(step, 10, 31)
	return int(i), err == nil
}
