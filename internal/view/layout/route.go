package layout

import (
	"cmp"
	"math"
	"slices"
)

// spaceColumns gives every cell its x, leaving each channel between two columns the room that its tracks need.
func (p *part) spaceColumns() {
	for i, column := range p.columns {
		width := 0.0
		for _, c := range column {
			width = max(width, c.W)
		}
		for _, c := range column {
			switch {
			case len(c.out) == 0:
				c.x = p.width
			case len(c.in) == 0:
				c.x = p.width + width - c.W
			default:
				c.x = p.width + math.Floor((width-c.W)/2)
			}
		}
		p.starts = append(p.starts, p.width)
		p.width += width
		if i+1 < len(p.columns) {
			p.width += layTracks(p.between(i), p.width)
		}
	}
}

// bundle is the segments that share one upright line, because they share a port.
type bundle struct {
	segments    []*segment
	top, bottom float64
}

// layTracks gives each bent segment of a channel that starts at x a track, and returns the channel's width.
func layTracks(segments []*segment, x float64) float64 {
	bundles := bundleUp(segments)
	slices.SortStableFunc(bundles, func(a, b *bundle) int { return cmp.Compare(a.top, b.top) })
	tracks := 0
	for len(bundles) > 0 {
		count, bottom := 1, bundles[0].bottom
		for ; count < len(bundles) && bundles[count].top < bottom+trackGap; count++ {
			bottom = max(bottom, bundles[count].bottom)
		}
		slices.SortStableFunc(bundles[:count], leftFirst)
		for track, b := range bundles[:count] {
			for _, s := range b.segments {
				s.track = x + channelWidth + float64(track)*trackGap
			}
		}
		tracks, bundles = max(tracks, count), bundles[count:]
	}
	if tracks == 0 {
		return channelWidth + 4
	}
	return 2*channelWidth + float64(tracks-1)*trackGap + 2
}

func bundleUp(segments []*segment) []*bundle {
	var bundles []*bundle
	byPort := map[end]*bundle{}
	for _, s := range segments {
		from, to := s.left.level(), s.right.level()
		if from == to {
			continue
		}
		port := s.left
		if s.right.solid {
			port = s.right
		}
		b := byPort[port]
		if b == nil {
			b = &bundle{top: from, bottom: from}
			byPort[port], bundles = b, append(bundles, b)
		}
		b.segments, b.top, b.bottom = append(b.segments, s), min(b.top, from, to), max(b.bottom, from, to)
	}
	return bundles
}

// leftFirst orders bundles so that those which go the same way nest and do not cross.
func leftFirst(a, b *bundle) int {
	turn := func(b *bundle) (direction int, level float64) {
		s := b.segments[0]
		if s.left.level() < s.right.level() {
			return 0, -s.left.level()
		}
		return 1, s.left.level()
	}
	aDirection, aLevel := turn(a)
	bDirection, bLevel := turn(b)
	return cmp.Or(aDirection-bDirection, cmp.Compare(aLevel, bLevel))
}

// trace follows an edge from left to right.
func trace(chain []*segment) Route {
	first, last := chain[0].left, chain[len(chain)-1].right
	route := Route{Points: []Point{{first.x + first.W, first.level()}}}
	for _, s := range chain {
		if from, to := s.left.level(), s.right.level(); from != to {
			route.Points = append(route.Points, Point{s.track, from}, Point{s.track, to})
		}
		if c := s.right; !c.solid && c.H > 0 {
			route.Label = Rect{c.x, c.y, c.W, c.H - labelLift}
		}
	}
	route.Points = append(route.Points, Point{last.x, last.level()})
	return route
}
