package sketch

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

// expand turns the declarations of a sketch into XML. " ; " stands for a line break.
//
//	Pay: serviceTask startQuantity="2" <content/>    any element
//	sub: subProcess {  …  }                          one that holds others; `handler` is an event subprocess
//	late: on Pay timer PT1H                          a boundary event; `beside` is one that does not interrupt
//	e: end error DECLINED                            also catch, throw, start and start-beside
//
// An event's definition is its kind and then its name, code, time or condition. Several are joined by " + ".
func expand(sketch string) string {
	var e expander
	declaration := regexp.MustCompile(`^(\w+): (\S+) ?(.*)`)
	for line := range strings.Lines(strings.ReplaceAll(sketch, " ; ", "\n")) {
		line = strings.TrimSpace(line)
		if parts := declaration.FindStringSubmatch(line); parts != nil {
			line = e.declare(parts[1], parts[2], parts[3])
		} else if last := len(e.open) - 1; line == "}" {
			line, e.open = "</"+e.open[last]+">", e.open[:last]
		}
		e.add(line)
	}
	return strings.Join(e.lines, "\n")
}

type expander struct{ lines, open []string }

func (e *expander) add(line string) { e.lines = append(e.lines, line) }

func (e *expander) declare(id, kind, rest string) string {
	event := func(tag, attributes, definitions string) string {
		return fmt.Sprintf("<%s id=%q %s>%s</%[1]s>", tag, id, attributes, e.definitions(definitions))
	}
	switch kind {
	case "on", "beside":
		host, definitions, _ := strings.Cut(rest, " ")
		return event("boundaryEvent", fmt.Sprintf(`attachedToRef=%q cancelActivity="%t"`, host, kind == "on"), definitions)
	case "start", "start-beside":
		return event("startEvent", fmt.Sprintf(`isInterrupting="%t"`, kind == "start"), rest)
	case "catch":
		return event("intermediateCatchEvent", "", rest)
	case "throw":
		return event("intermediateThrowEvent", "", rest)
	case "end":
		return event("endEvent", "", rest)
	case "handler":
		kind, rest = "subProcess", `triggeredByEvent="true" `+rest
	}
	if attributes, opens := strings.CutSuffix(rest, "{"); opens {
		e.open = append(e.open, kind)
		return fmt.Sprintf("<%s id=%q %s>", kind, id, attributes)
	}
	attributes, _, _ := strings.Cut(rest, "<")
	return fmt.Sprintf("<%s id=%q %s>%s</%[1]s>", kind, id, attributes, rest[len(attributes):])
}

func (e *expander) definitions(text string) string {
	var xml strings.Builder
	for definition := range strings.SplitSeq(text, " + ") {
		kind, detail, _ := strings.Cut(definition, " ")
		attributes, content := "", ""
		switch {
		case detail == "":
		case kind == "timer":
			tag := map[byte]string{'P': "timeDuration", '=': "timeDuration", 'R': "timeCycle", '2': "timeDate"}[detail[0]]
			content = fmt.Sprintf("<%s>%s</%[1]s>", tag, detail)
		case kind == "conditional":
			content = "<condition>" + html.EscapeString(detail) + "</condition>"
		case kind == "link":
			attributes = fmt.Sprintf("name=%q", detail)
		case kind == "compensate":
			attributes = detail
		default:
			attributes = fmt.Sprintf(`%sRef="%[1]s_%s"`, kind, detail)
			if subject := fmt.Sprintf(`<%s id="%[1]s_%s" name=%[2]q %[1]sCode=%[2]q/>`, kind, detail); !slices.Contains(e.lines, subject) {
				e.add(subject)
			}
		}
		fmt.Fprintf(&xml, "<%sEventDefinition %s>%s</%[1]sEventDefinition>", kind, attributes, content)
	}
	return xml.String()
}
