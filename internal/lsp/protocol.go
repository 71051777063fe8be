package lsp

import "caselint/model"

// The parts of the Language Server Protocol 3.17 that the server uses.

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"` // in UTF-16 code units
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

// rangeOf converts a span of a text as the editor has it. Its BOM is set only if the editor sent one, and so counts it.
func rangeOf(source *model.Source, span model.Span) textRange {
	at := func(offset int32) position {
		p := source.Position(offset)
		return position{p.Line - 1, p.UTF16Column - 1 + markWidth(source, p.Line-1)}
	}
	return textRange{at(span.Start), at(span.End)}
}

func (p position) offset(source *model.Source) int32 {
	return source.OffsetUTF16(p.Line+1, p.Character+1-markWidth(source, p.Line))
}

func markWidth(source *model.Source, line int) int {
	if source.BOM && line == 0 {
		return 1
	}
	return 0
}

// asOpened is a file that is not open, as an editor would have it.
func asOpened(source *model.Source) *model.Source { return &model.Source{Text: source.Text} }

func (r textRange) span(source *model.Source) model.Span {
	start := r.Start.offset(source)
	return model.Span{Start: start, End: max(start, r.End.offset(source))}
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

// params holds the parameters of every method about a document. Each method fills its own.
type params struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int    `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []contentChange `json:"contentChanges"`
	Position       position        `json:"position"`
	Range          textRange       `json:"range"`
	Context        struct {
		IncludeDeclaration bool `json:"includeDeclaration"`
	} `json:"context"`
}

type contentChange struct {
	Range *textRange `json:"range"` // nil for the whole text
	Text  string     `json:"text"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"`
}

type hover struct {
	Contents markup    `json:"contents"`
	Range    textRange `json:"range"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type completionItem struct {
	Label      string   `json:"label"`
	Kind       int      `json:"kind"`
	Detail     string   `json:"detail"`
	FilterText string   `json:"filterText"`
	TextEdit   textEdit `json:"textEdit"`
}

type documentSymbol struct {
	Name           string           `json:"name"`
	Detail         string           `json:"detail"`
	Kind           int              `json:"kind"`
	Range          textRange        `json:"range"`
	SelectionRange textRange        `json:"selectionRange"`
	Children       []documentSymbol `json:"children,omitempty"`
}

const (
	codeServerNotInitialized = -32002
	syncIncremental          = 2
)

// The protocol's SymbolKind and CompletionItemKind.
const (
	symbolModule, completionModule     = 2, 9
	symbolField, completionField       = 8, 5
	symbolFunction, completionFunction = 12, 3
	symbolConstant, completionConstant = 14, 21
	symbolEvent, completionEvent       = 24, 23
	symbolOperator, completionOperator = 25, 24
)
