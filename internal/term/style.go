package term

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"
)

// Style colours text. Its zero value leaves text plain. It does not make text [Safe].
type Style struct{ Colour bool }

// For returns the style that suits a writer: colour on a terminal, or where FORCE_COLOR
// is set, and never where NO_COLOR is.
func For(w io.Writer) Style {
	switch force := os.Getenv("FORCE_COLOR"); {
	case os.Getenv("NO_COLOR") != "":
		return Style{}
	case force != "":
		return Style{Colour: force != "0"}
	default:
		return Style{Colour: IsTerminal(w) && os.Getenv("TERM") != "dumb"}
	}
}

// IsTerminal reports whether a person is watching the writer.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

// Bad marks an error or a failure.
func (s Style) Bad(text string) string { return s.paint(text, color.FgRed, color.Bold) }

// Warn marks a warning.
func (s Style) Warn(text string) string { return s.paint(text, color.FgYellow, color.Bold) }

// Good marks a success.
func (s Style) Good(text string) string { return s.paint(text, color.FgGreen) }

// Accent marks a label or a place.
func (s Style) Accent(text string) string { return s.paint(text, color.FgCyan) }

// Bold marks a heading.
func (s Style) Bold(text string) string { return s.paint(text, color.Bold) }

// Dim marks what matters least.
func (s Style) Dim(text string) string { return s.paint(text, color.Faint) }

func (s Style) paint(text string, attributes ...color.Attribute) string {
	if !s.Colour || text == "" {
		return text
	}
	paint := color.New(attributes...)
	paint.EnableColor()
	return paint.Sprint(text)
}

// PrintError prints an error of one or more lines as every command does.
func PrintError(w io.Writer, err error) {
	prefix := For(w).Bad("caselint:") + " "
	for line := range strings.Lines(err.Error()) {
		if line = strings.TrimSpace(line); line != "" {
			if strings.HasPrefix(line, "::") { // which GitHub Actions would obey
				line = `\` + line
			}
			fmt.Fprintln(w, prefix+Safe(line))
			prefix = "          "
		}
	}
}
