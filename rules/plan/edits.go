package plan

import (
	"cmp"
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
)

// The edits in this file change JSON as little as they can, and keep its layout.

func insert(at int32, text string) model.Edit {
	return model.Edit{Span: model.Span{Start: at, End: at}, NewText: text}
}

func jsonString(text string) string { return model.FormatValue(text) }

func replaceValue(value *model.Node, text string) model.Edit {
	return model.Edit{Span: value.Span, NewText: text}
}

func renameKey(member *model.Node, key string) model.Edit {
	return model.Edit{Span: member.KeySpan, NewText: jsonString(key)}
}

func memberSpan(member *model.Node) model.Span {
	return model.Span{Start: member.KeySpan.Start, End: member.Span.End}
}

// removeMember deletes a member of an object with its comma.
func removeMember(object, member *model.Node) model.Edit {
	members, span := object.Members(), memberSpan(member)
	switch i := slices.IndexFunc(members, func(m model.Node) bool { return m.Key == member.Key }); {
	case i+1 < len(members):
		span.End = members[i+1].KeySpan.Start
	case i > 0:
		span.Start = members[i-1].Span.End
	default:
		span = model.Span{Start: object.Span.Start + 1, End: object.Span.End - 1}
	}
	return model.Edit{Span: span}
}

// addMember adds the text of a member after another, set off as that one is.
func addMember(p *rules.Pass, after *model.Node, text string) model.Edit {
	before := p.Source.Text[:after.KeySpan.Start]
	space := before[len(strings.TrimRight(before, " \t\r\n")):]
	if space == "" && after.Span.Start > after.KeySpan.End+1 {
		space = " "
	}
	return insert(after.Span.End, ","+space+text)
}

// moveMember takes a member out of an object and puts it after a member of another.
func moveMember(p *rules.Pass, from, member, after *model.Node) []model.Edit {
	edits := []model.Edit{removeMember(from, member), addMember(p, after, p.Source.Slice(memberSpan(member)))}
	slices.SortFunc(edits, func(a, b model.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return edits
}
