package replay

import (
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"caselint/internal/term"
)

// longLog is the number of events after which a progress bar appears.
const longLog = 200_000

// progress is the bar that a person sees while a long log is replayed.
type progress struct {
	*replayer
	to        sink
	events    int
	container *mpb.Progress
	bar       *mpb.Bar
}

func (p *progress) advance() {
	const stride = 1000 // events
	if p.events++; p.events%stride != 0 {
		return
	}
	// The bar and the output must not write to one screen at the same time.
	if p.bar == nil && p.events >= longLog && term.IsTerminal(p.Err) && (p.to.isQuiet() || !term.IsTerminal(p.Out)) {
		p.container = mpb.New(mpb.WithOutput(p.Err), mpb.WithWidth(40))
		label := mpb.PrependDecorators(decor.Name("replaying "))
		if p.log.Size > 0 {
			p.bar = p.container.AddBar(p.log.Size+1, label, mpb.AppendDecorators(decor.Percentage()))
		} else {
			p.bar = p.container.AddSpinner(0, label, mpb.BarWidth(1), mpb.AppendDecorators(decor.Current(decor.SizeB1024(0), "% .0f")))
		}
	}
	if p.bar != nil {
		p.bar.SetCurrent(p.log.BytesRead())
	}
}

func (p *progress) close() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.container.Wait()
	}
}
