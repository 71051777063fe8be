package lsp

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"caselint/model"
)

func TestChangesAtOnceEqualChangesOneByOne(t *testing.T) {
	texts := rapid.StringOfN(rapid.SampledFrom([]rune("a受𠮷\r\n\n")), 0, 12, -1)
	positions := rapid.Custom(func(t *rapid.T) position {
		return position{rapid.IntRange(0, 6).Draw(t, "line"), rapid.IntRange(0, 5).Draw(t, "character")}
	})
	rapid.Check(t, func(t *rapid.T) {
		original := texts.Draw(t, "text")
		want, changes := original, make([]contentChange, rapid.IntRange(0, 8).Draw(t, "changes"))
		for i := range changes {
			if changes[i].Text = texts.Draw(t, "new"); rapid.IntRange(0, 9).Draw(t, "kind") == 9 {
				want = changes[i].Text
				continue
			}
			changes[i].Range = &textRange{positions.Draw(t, "start"), positions.Draw(t, "end")}
			span := changes[i].Range.span(&model.Source{Text: want})
			want = want[:span.Start] + changes[i].Text + want[span.End:]
		}
		if got := applyChanges(original, changes); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAByteOrderMarkThatTheEditorSendsIsCounted(t *testing.T) {
	const plan = byteOrderMark + "{case: C, stages: [{name: A, required: true, entry: [{when: Nothing}], tasks: [{name: a}]}]}"
	e := newEditor(t)
	e.open("a.case.yaml", plan)
	if got := e.marked("a.case.yaml", e.awaitCode("a.case.yaml", "unknown-reference").Range); got != "Nothing" {
		t.Errorf("%q is marked", got)
	}
	e.replace("a.case.yaml", "Nothing", "CaseStarted")
	if found := e.await("a.case.yaml", e.isCurrent); len(found) > 0 {
		t.Errorf("the mended plan has %+v", found)
	}
}

func BenchmarkIndentEveryLine(b *testing.B) {
	const lines = 10_000
	text, changes := strings.Repeat("some text on a line\n", lines), make([]contentChange, lines)
	for i := range changes {
		changes[i] = contentChange{&textRange{position{i, 0}, position{i, 0}}, "  "}
	}
	for b.Loop() {
		applyChanges(text, changes)
	}
}
