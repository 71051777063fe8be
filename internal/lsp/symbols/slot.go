package symbols

import (
	"strings"

	"caselint/model"
)

// lookBack bounds the text before the cursor that decides a completion, for files of one long line.
const lookBack = 8 << 10

// Slot is a place where a name is being typed. It is found from the text alone, as that seldom parses just then.
type Slot struct {
	Kinds Kind       // what fits; 0 if no name does
	Span  model.Span // what has been typed so far
	// Bare means that a whole value of JSON or YAML goes here, with no quotes around it yet.
	Bare bool
}

// SlotInScenario is [SlotAt] for a scenario file.
func SlotInScenario(source *model.Source, offset int32) Slot {
	return valueSlot(source, offset, inScenario)
}

// SlotAt says what can be named at an offset of a model's text.
func SlotAt(format model.Format, source *model.Source, offset int32) Slot {
	before := textBefore(source, offset)
	stem := strings.TrimRightFunc(before, isWordRune)
	word := model.Span{Start: offset - int32(len(before)-len(stem)), End: offset}
	switch {
	case format == model.FormatYAMLPlan:
		if kinds, ok := inYAMLText(stem); ok {
			return Slot{Kinds: kinds, Span: word}
		}
		return valueSlot(source, offset, inYAMLPlan)
	case strings.HasSuffix(stem, variablePrefix):
		return Slot{Kinds: Field, Span: word}
	case format == model.FormatMaestroPlan:
		return valueSlot(source, offset, inMaestroPlan)
	}
	start := strings.LastIndexAny(before, `"'<> `) + 1
	holder := strings.TrimRight(before[:start], `"'>= `)
	if !strings.ContainsAny(before[len(holder):start], "=>") || strings.HasSuffix(before[:start], " ") {
		return Slot{}
	}
	name := holder[strings.LastIndexAny(holder, "< \t\r\n")+1:]
	if name == "id" || strings.HasPrefix(name, "/") {
		return Slot{}
	}
	return Slot{Kinds: heldBy(name), Span: model.Span{Start: offset - int32(len(before)-start), End: offset}}
}

func textBefore(source *model.Source, offset int32) string {
	return source.Text[max(0, offset-lookBack):offset]
}

// inYAMLText says what fits in a CEL expression, or in a rule that is written as a sentence.
func inYAMLText(stem string) (kinds Kind, ok bool) {
	line := " " + stem[strings.LastIndexByte(stem, '\n')+1:]
	when, condition, action := strings.LastIndex(line, "WHEN "), strings.LastIndex(line, " IF "), strings.LastIndex(line, " ACTION ")
	key := keyBefore(stem)
	switch {
	case action > max(when, condition):
		return 0, true
	case when > condition:
		return Event, true
	case condition < 0 && key != "if" && key != "skipIf" && !strings.Contains(line, " set:"):
		return 0, false
	case strings.HasSuffix(stem, "."):
		return 0, true
	}
	return Field, true
}

func inYAMLPlan(key string) Kind {
	switch key {
	case "when":
		return Event
	case "taskCompleted":
		return Task
	case "stageCompleted", "stageEntered", "stageExited", "slaAtRisk", "slaBreached":
		return Stage
	case "fieldChanged", "writes", "set":
		return Field
	}
	return 0
}

func inMaestroPlan(key string) Kind {
	switch key {
	case "selectedStageId", "selectedStageIds", "exitToStageId":
		return Stage
	case "selectedTasksIds":
		return Task
	case "var":
		return Field
	}
	return 0
}

func valueSlot(source *model.Source, offset int32, kindsUnder func(key string) Kind) Slot {
	before := textBefore(source, offset)
	typed := strings.TrimLeft(before[strings.LastIndexAny(before, "\"':,[{\n")+1:], " \t-")
	stem := before[:len(before)-len(typed)]
	return Slot{
		Kinds: kindsUnder(keyBefore(stem)),
		Span:  model.Span{Start: offset - int32(len(typed)), End: offset},
		Bare:  !strings.HasSuffix(stem, `"`) && !strings.HasSuffix(stem, "'"),
	}
}

// keyBefore finds, in JSON or YAML, the key of the value in which the text ends. An item has the key of its list,
// and so has a new key of a mapping.
func keyBefore(text string) string {
	lineStart := strings.LastIndexByte(text, '\n') + 1
	depth, pastItem := 0, false
	for i := len(text) - 1; i >= lineStart; i-- {
		switch c := text[i]; {
		case c == ']' || c == '}':
			depth++
		case (c == '[' || c == '{') && depth > 0:
			depth--
		case c == '[' || c == '{':
			pastItem = false
		case c == ',' && depth == 0:
			pastItem = true
		case c == ':' && depth == 0 && !pastItem:
			key := strings.TrimRight(text[lineStart:i], `"' `)
			return key[len(strings.TrimRightFunc(key, isWordRune)):]
		}
	}
	own := indentation(text[lineStart:])
	for lineStart > 0 {
		text = text[:lineStart-1]
		lineStart = strings.LastIndexByte(text, '\n') + 1
		if line := text[lineStart:]; strings.TrimSpace(line) != "" && indentation(line) < own {
			return keyBefore(text)
		}
	}
	return ""
}

// indentation counts the dash of a YAML item too, as a list may stand right under its key.
func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t-")) }
