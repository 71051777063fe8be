package scenario

import (
	"maps"
	"slices"

	"caselint/model"
)

// alongWitnesses looks for a difference that lies too deep for a breadth-first search. It follows the runs that
// cover either version and, one departure at a time, the same runs with another value or with time passing.
func (p *pair) alongWitnesses() []model.Event {
	p.tried = 0
	var runs [][]model.Event
	for _, w := range p.walkers {
		for _, run := range w.coveringRuns(p.ctx) {
			runs = append(runs, run.events)
		}
	}
	var best []model.Event
	try := func(events []model.Event) {
		if best != nil {
			events = events[:min(len(events), len(best)-1)]
		}
		if found := p.follow(events); found != nil {
			best = p.shrink(found)
		}
	}
	for _, run := range runs {
		try(run)
	}
	for i := 0; i < len(runs) && best == nil; i++ {
		for at := 0; at < len(runs[i]) && best == nil && !p.mustStop(); at++ {
			for _, variant := range p.variants(runs[i], at) {
				try(variant)
			}
		}
	}
	return best
}

// variants returns a run with each other value in one of its events, or with a changed delay passing after it.
func (p *pair) variants(run []model.Event, at int) (all [][]model.Event) {
	for _, variable := range slices.Sorted(maps.Keys(run[at].Data)) {
		for _, value := range p.values(variable) {
			variant := slices.Clone(run)
			variant[at].Data = with(run[at].Data, variable, value)
			all = append(all, variant)
		}
	}
	for _, advance := range p.advances {
		all = append(all, append(slices.Clip(run[:at+1]), advance.Event))
	}
	return all
}

// follow gives both versions some events, leaving out those that neither takes and settling any choice
// that they leave open. It returns those up to the first difference, or nil if there is none.
func (p *pair) follow(events []model.Event) []model.Event {
	var taken, choices []model.Event
	instances := p.start()
	for _, event := range events {
		if event.Type == model.EventChoose || event.Type == model.EventAssume {
			choices = append(choices, event)
			continue
		}
		ways := p.ways(instances, append(choices, event)...)
		if choices = nil; len(ways) == 0 {
			continue
		}
		for _, way := range ways {
			if p.differ(way.instances()) {
				return append(taken, way.events...)
			}
		}
		instances, taken = ways[0].instances(), append(taken, ways[0].events...)
	}
	return nil
}

// shrink drops each event that the difference does not need.
func (p *pair) shrink(events []model.Event) []model.Event {
	for at := len(events) - 2; at > 0 && !p.mustStop(); at-- {
		if shorter := p.follow(slices.Concat(events[:at], events[at+1:])); shorter != nil && len(shorter) < len(events) {
			events, at = shorter, min(at, len(shorter)-1)
		}
	}
	return events
}
