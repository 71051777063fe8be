package lint_test

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"caselint/lint"
	"caselint/rules"
	"caselint/rules/custom"
)

func TestMendKeepsHowTheFileWasSaved(t *testing.T) {
	const (
		defect  = ` cancelActivity="false"`
		process = `<?xml version="1.0" encoding="NAME"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
<process id="p"><task id="t" name="Prüfen"/>
<boundaryEvent id="b" attachedToRef="t"` + defect + `><errorEventDefinition/></boundaryEvent>
</process></definitions>
`
	)
	plain, err := lint.Mend(t.Context(), lint.Input{Data: []byte(strings.Replace(process, "NAME", "UTF-8", 1))})
	if plain == nil || plain.Repairs != 1 || strings.Contains(plain.After, defect) {
		t.Fatalf("got %+v, %v", plain, err)
	}
	for name, charset := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8BOM, "ISO-8859-1": charmap.ISO8859_1, "UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	} {
		save := func(text string) []byte {
			data, _ := charset.NewEncoder().Bytes([]byte(strings.NewReplacer("UTF-8", name, "\n", "\r\n").Replace(text)))
			return data
		}
		mended, err := lint.Mend(t.Context(), lint.Input{Data: save(plain.Before)})
		if mended == nil || !bytes.Equal(mended.Data, save(plain.After)) {
			t.Errorf("%s: got %+v, %v", name, mended, err)
		}
	}
}

func TestMendRefusesToLoseBytes(t *testing.T) {
	if mended, err := lint.Mend(t.Context(), lint.Input{Path: "caseplan.json", Data: []byte("{\"name\": \"\xff\", \"nodes\": [],}")}); mended != nil || err == nil {
		t.Errorf("got %+v, %v", mended, err)
	}
}

func TestASuggestionIsShownButNotApplied(t *testing.T) {
	in := stuckInput()
	in.Data = bytes.ReplaceAll(in.Data, []byte("\n"), []byte("\r\n"))
	fixes := mustCheck(t, in).Findings[0].Fixes
	if len(fixes) == 0 || !fixes[0].ChangesBehaviour || !strings.Contains(fixes[0].Edits[0].NewText, "\r\n") {
		t.Errorf("fixes = %+v", fixes)
	}
	if mended, err := lint.Mend(t.Context(), in); mended != nil || err != nil {
		t.Errorf("got %+v, %v", mended, err)
	}
}

func TestAFileWithNothingToMendMayHaveStrayBytes(t *testing.T) {
	in := lint.Input{Path: "a.case.yaml", Data: []byte("case: Caf\xe9\nstages: []\n")}
	if mended, err := lint.Mend(t.Context(), in); mended != nil || err != nil {
		t.Errorf("got %+v, %v", mended, err)
	}
}

func TestASuggestionThatBringsAnErrorIsDropped(t *testing.T) {
	in := stuckInput()
	condition, err := custom.CompileProperty(`status == "exited"`)
	if err != nil {
		t.Fatal(err)
	}
	in.Config = &lint.Config{Properties: []custom.Property{{Name: "p", Severity: rules.Error, Claim: custom.Never, Condition: condition}}}
	if findings := mustCheck(t, in).Findings; len(findings) != 1 || len(findings[0].Fixes) != 0 {
		t.Errorf("findings = %+v", findings)
	}
}
