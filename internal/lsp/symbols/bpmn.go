package symbols

import (
	"regexp"
	"strings"

	"caselint/model"
)

func (x *Index) declareBPMN(definitions *model.Definitions) {
	for _, subject := range definitions.Subjects {
		s := Symbol{Element: &subject.Element, Kind: Message, Noun: subject.Kind.String(), Code: subject.Code}
		if subject.Kind == model.ErrorEvent {
			s.Kind = Error
		}
		if s.Code != "" {
			s.Detail = "code " + model.FormatValue(s.Code)
		}
		x.declare(nil, s)
	}
	for _, pool := range definitions.Pools {
		x.declare(nil, Symbol{Element: &pool.Element, Kind: Other, Noun: "pool"})
	}
	for _, flow := range definitions.MessageFlows {
		x.declare(nil, Symbol{Element: &flow.Element, Kind: Other, Noun: "message flow"})
	}
	for _, process := range definitions.Processes {
		x.declareScope(x.declare(nil, Symbol{Element: process.Element, Kind: Stage, Noun: "process"}), process)
	}
}

func (x *Index) declareScope(parent *Symbol, scope *model.Scope) {
	for i := range scope.Variables {
		variable := &scope.Variables[i]
		x.declare(parent, Symbol{Element: &variable.Element, Kind: Field, Noun: "variable", Detail: describeShape(variable.Shape)})
	}
	for _, data := range scope.Data {
		x.declare(parent, Symbol{Element: &data.Element, Kind: Other, Noun: "data element"})
	}
	for _, node := range scope.Nodes {
		s := Symbol{Element: &node.Element, Kind: Task, Noun: node.Kind.Noun(), Detail: "in " + scope.Mention()}
		switch {
		case node.Kind.IsEvent():
			s.Kind = Event
		case node.Kind.IsGateway():
			s.Kind = Gateway
		}
		if declared := x.declare(parent, s); node.Body != nil {
			x.declareScope(declared, node.Body)
		}
	}
	for _, flow := range scope.Flows {
		s := Symbol{Element: &flow.Element, Kind: Flow, Noun: "sequence flow"}
		if flow.Source != nil && flow.Target != nil {
			s.Detail = "from " + flow.Source.Mention() + " to " + flow.Target.Mention()
		}
		x.declare(parent, s)
	}
}

// heldBy says what an attribute, or an element with only text, of that name refers to.
func heldBy(name string) Kind {
	switch name = name[strings.IndexByte(name, ':')+1:]; name {
	case "errorRef":
		return Error
	case "messageRef", "signalRef", "escalationRef":
		return Message
	case "incoming", "outgoing", "default":
		return Flow
	case "attachedToRef", "activityRef":
		return Task
	case "processRef", "calledElement":
		return Stage
	case "var":
		return Field
	case "sourceRef", "targetRef", "flowNodeRef", "elementId":
		return Node | Other
	case "id", "bpmnElement":
		return Any
	}
	if strings.HasSuffix(name, "Ref") {
		return Any
	}
	return 0
}

// mentionInBPMN scans the text, as the model keeps what references lead to but not where they stand.
// This also works on the part of a file that lies past a syntax error.
func (x *Index) mentionInBPMN() {
	text := x.Document.Source.Text
	holders := regexp.MustCompile(`([\w:]+)(?:\s*=\s*["']|>)\s*(?:[\w.-]+:)?([^\s"'<>=]+)`)
	for _, at := range holders.FindAllStringSubmatchIndex(text, -1) {
		x.mention(model.SpanOf(at[4], at[5]), x.withID(text[at[4]:at[5]], heldBy(text[at[2]:at[3]])))
	}
	x.mentionVariables()
}
