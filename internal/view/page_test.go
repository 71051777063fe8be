package view

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caselint/internal/corpus"
	"caselint/lint"
)

var picture = flag.String("picture", "", "save a screenshot of the example's finding in this PNG `file`")

// report lints models and returns the page.
func report(t *testing.T, models map[string][]byte) string {
	t.Helper()
	var inputs []lint.Input
	for _, path := range slices.Sorted(maps.Keys(models)) {
		inputs = append(inputs, lint.Input{Path: path, Data: models[path]})
	}
	var page bytes.Buffer
	if err := WriteReport(&page, lint.CheckAll(t.Context(), inputs, true)); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// brokenExample is the example plan without the stage that takes over when a claim is denied.
func brokenExample(t *testing.T) []byte {
	return regexp.MustCompile(`(?s)  - name: Denied\r?\n.*?\n\r?\n`).ReplaceAll(corpus.Read(t, "../../examples/claim.case.yaml"), nil)
}

// expect insists that the elements which match the selector hold these texts, one each and in order.
func (b *browser) expect(selector string, want ...string) {
	b.t.Helper()
	if got := b.texts(selector); !slices.EqualFunc(got, want, strings.Contains) {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func TestPageInABrowser(t *testing.T) {
	b := startBrowser(t)
	for name, test := range map[string]func(*testing.T, *browser){
		"a plan's finding": stepsThroughAPlan, "a process's finding": stepsThroughAProcess, "pan, zoom and theme": pansAndZooms,
		"unused variables": foldsUnusedVariables,
		"hostile names":    showsNamesAsText, "Japanese names": fitsNamesInBoxes, "sheets": opensASubprocess,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

func stepsThroughAPlan(t *testing.T, b *browser) {
	b.open(t, report(t, map[string][]byte{"claim.case.yaml": brokenExample(t)}), "")
	b.expect("#status", "stuck") // the page opens at the end of the first finding
	if *picture != "" {
		var shot struct{ Data []byte }
		b.call("Page.captureScreenshot", params{}, &shot)
		b.check(os.WriteFile(*picture, shot.Data, 0o666))
	}

	b.click(".entry > button")
	steps := len(b.texts("#steps li"))
	b.expect("#position", fmt.Sprintf("Step 1 of %d", steps))
	b.expect("#status", "The case is open")
	b.expect("#canvas .stage.is-active > title", "Intake, required stage; active")
	b.expect("#canvas .task.is-running > title", "Check policy")

	var story string
	for range steps - 1 {
		b.press("ArrowRight")
		story += strings.Join(b.texts("#now li"), "\n")
	}
	if !strings.Contains(story, `stage "Assessment" exits, by rule "Claim is denied"`) {
		t.Errorf("no step names the rule that fired:\n%s", story)
	}
	b.expect("#position", fmt.Sprintf("Step %d of %[1]d", steps))
	b.expect("#status", "The case is stuck")
	b.expect("#now .outcome", `"Assessment"`)
	b.expect("#canvas .is-active, #canvas .is-running")
	if !slices.Contains(b.texts("#canvas .stage.is-exited > title"), "Assessment, required stage; error; exited") {
		t.Errorf("the end shows %q", b.texts("#canvas .is-exited > title"))
	}
	b.expect("#variables div:first-child", `adjusterDecision"deny"`)
	b.expect("#variables div:last-child", "null")
	if badges, stages := b.texts(`#canvas use[href="#pill-exited"]`), b.texts("#canvas .stage.is-exited"); len(badges) != len(stages) {
		t.Errorf("%d exited stages have %d badges", len(stages), len(badges))
	}

	b.click("#first")
	b.expect("#canvas .is-exited, #canvas .is-completed")
	b.click("#next")
	b.expect("#canvas .is-completed > title", "Check policy")
	b.press("Escape")
	b.expect("#position, #canvas .is-completed")
}

func stepsThroughAProcess(t *testing.T, b *browser) {
	b.open(t, report(t, map[string][]byte{
		"a.case.yaml": brokenExample(t), "b.bpmn": corpus.Read(t, "testdata/order.bpmn"), "c.case.yaml": corpus.Read(t, "../../examples/claim.case.yaml"),
	}), "file=3")
	b.expect("#file-list button", "a.case.yaml", "b.bpmn", "c.case.yaml")
	b.expect("#summary", "can always finish")
	b.click("#file-list li:nth-child(2) button")
	b.expect("#title", "b.bpmn")
	b.click(".entry > button")
	b.expect("#canvas .is-running > title", "Check the order")
	b.press("End")
	b.expect("#status", "The process is stuck")
	b.expect(`#canvas use[href="#tokens-1"]`, "")
}

func pansAndZooms(t *testing.T, b *browser) {
	b.open(t, report(t, map[string][]byte{"claim.case.yaml": corpus.Read(t, "../../examples/claim.case.yaml")}), "")
	type look struct {
		X, Width float64
		Paper    string
	}
	now := func() (l look) {
		b.evaluate(`(({x, width}) => ({x, width, paper: getComputedStyle(document.body).backgroundColor}))(document.querySelector(".stage").getBoundingClientRect())`, &l)
		return l
	}
	first := now()
	b.press("+")
	zoomed := now()
	for i, kind := range []string{"mousePressed", "mouseMoved", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", params{"type": kind, "x": 800 + 100*min(i, 1), "y": 400, "button": "left", "buttons": 1}, nil)
	}
	if moved := now().X - zoomed.X; zoomed.Width <= first.Width || moved < 99 || moved > 101 {
		t.Errorf("a stage went from %v to %v, and a drag of 100 moved it by %v", first, zoomed, moved)
	}
	b.click("#fit")
	b.click("#theme")
	if last := now(); last.X != first.X || last.Paper == first.Paper {
		t.Errorf("after fitting and a change of theme the look is %v; at first it was %v", last, first)
	}
}

func showsNamesAsText(t *testing.T, b *browser) {
	b.open(t, report(t, map[string][]byte{"<img>.case.yaml": hostilePlan()}), "")
	b.expect("#canvas .stage > title", hostileNames()...)
	b.expect("#variables dd", "</script><script>")
	b.expect("#title", "<img>.case.yaml")
	b.expect("img")
	b.expect("head > title", "caselint report")
}

func fitsNamesInBoxes(t *testing.T, b *browser) {
	b.open(t, report(t, map[string][]byte{"請求.case.yaml": corpus.Read(t, "testdata/japanese.case.yaml")}), "")
	var overflowing []string
	b.evaluate(`[...document.querySelectorAll("#canvas .shape text")].filter((text) => {
		const inner = text.getBBox(), outer = text.parentNode.querySelector(".body").getBBox();
		return inner.x + inner.width > outer.x + outer.width || inner.y + inner.height > outer.y + outer.height;
	}).map((text) => text.textContent)`, &overflowing)
	if len(overflowing) > 0 {
		t.Errorf("these run out of their boxes: %q", overflowing)
	}
	b.expect("#canvas .stage > text:first-of-type", "請求の受付と契約内容の確認", "損害査定", "お支払い・ご連絡", "取り下げ")
}

func opensASubprocess(t *testing.T, b *browser) {
	doc := bpmn(`<process id="p"><subProcess id="s" name="Folded"><task id="t" name="Inside"/></subProcess></process>
		<bpmndi:BPMNDiagram><bpmndi:BPMNPlane bpmnElement="p">
		<bpmndi:BPMNShape bpmnElement="s"><dc:Bounds x="0" y="0" width="100" height="80"/></bpmndi:BPMNShape>
		</bpmndi:BPMNPlane></bpmndi:BPMNDiagram>`)
	b.open(t, render(t, HTML, doc), "")
	b.click("#canvas .activity")
	b.expect("#canvas .activity > title", "Inside")
	b.expect("#sheets option:checked", "Folded")
}

func foldsUnusedVariables(t *testing.T, b *browser) {
	plan := bytes.Replace(corpus.Read(t, "../../testdata/models/stuck.case.yaml"), []byte("fields: {"), []byte("fields: {aside: string, "), 1)
	b.open(t, report(t, map[string][]byte{"stuck.case.yaml": plan}), "")
	b.expect("#variables .changed dt", "valid")
	b.expect("#others:not([open]) summary", "1 not used in this run")
	b.expect("#other-variables dt", "aside")
}
