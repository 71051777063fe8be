package view

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"caselint/model"
	"caselint/parse"
)

// hostileNames try to break out of each format.
func hostileNames() []string {
	return []string{
		`</script><script>document.title="owned"</script>`,
		`</title></template><img src=x onerror=alert(1)>`,
		`"' onload="alert(1)" ]]> <!-- &amp; &#60;`,
		"\"] --> x; click x call alert() %%{init: {}}%% `**a**` $$b$$ fa:fa-ban #35; end",
		`direction TB %s %!d {{x}} | \n`,
	}
}

// hostilePlan uses each name for a stage, a task and a value. It gets stuck, so the names reach a witness too.
func hostilePlan() []byte {
	text := "case: " + strconv.Quote(hostileNames()[1]) + "\nfields: {v: {type: string, default: " + strconv.Quote(hostileNames()[0]) + "}}\nstages:\n"
	for _, name := range hostileNames() {
		text += fmt.Sprintf("- {name: %q, required: true, entry: [{when: CaseStarted}], tasks: [{name: %q}], exit: [{when: {taskCompleted: %[2]q}, if: %q}]}\n",
			name, name+"!", "v != "+strconv.Quote(name+"?"))
	}
	return []byte(text)
}

func hostileModels() []*model.Document {
	var body string
	for i, name := range hostileNames() {
		body += fmt.Sprintf(`<subProcess id="s%d" name="%s"><task id="t%[1]d" name="%[2]s"/></subProcess><endEvent id="e%[1]d" name="%[2]s"/>
			<sequenceFlow id="f%[1]d" name="%[2]s" sourceRef="s%[1]d" targetRef="e%[1]d"/>`, i, html.EscapeString(name))
	}
	return []*model.Document{parse.Model("hostile.case.yaml", hostilePlan()), bpmn(`<process id="p">` + body + `</process>`)}
}

func TestNamesStayTextInSVG(t *testing.T) {
	for _, doc := range hostileModels() {
		text := svgText(t, render(t, SVG, doc))
		for _, name := range hostileNames() {
			if !strings.Contains(text, name) {
				t.Errorf("%s: the text lacks %q", doc.Source.Path, name)
			}
		}
	}
}

func TestNamesStayTextInMermaid(t *testing.T) {
	const text = `([\pL\d ,?'/=•-]|#\d+;|</?[bi]>|<br>)*`
	statement := regexp.MustCompile(`^ *(flowchart LR|direction LR|end|classDef \w+ [\w :-]+|accTitle: ` + text +
		`|(subgraph )?n\d+[(\[{]+"` + text + `"[)\]}]+(:::\w+)?|n\d+ [-.=>]+(\|"` + text + `"\|)? n\d+)\n$`)
	for _, doc := range hostileModels() {
		chart := render(t, Mermaid, doc)
		for line := range strings.Lines(chart) {
			if !statement.MatchString(line) || strings.Contains(line, "direction TB") {
				t.Errorf("%s: unexpected line %s", doc.Source.Path, line)
			}
		}
		shown := html.UnescapeString(strings.NewReplacer("#8288;", "", "#", "&#").Replace(chart))
		for _, name := range hostileNames() {
			if !strings.Contains(shown, name) {
				t.Errorf("%s: the labels lack %q", doc.Source.Path, name)
			}
		}
	}
}

func TestNamesStayTextInHTML(t *testing.T) {
	page := report(t, map[string][]byte{"<img>.case.yaml": hostilePlan()})
	for markup, want := range map[string]int{"<script": 2, "</script": 2, "</template": 1, "<img": 0, "<!--": 0, `onload="`: 0} {
		if got := strings.Count(page, markup); got != want {
			t.Errorf("the page has %s %d times, want %d", markup, got, want)
		}
	}
}
