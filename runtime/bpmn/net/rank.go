package net

import "slices"

// Next yields the nodes that a token in this one can go to next, by a flow or by a boundary event.
func (n *Node) Next(yield func(*Node) bool) {
	for _, flow := range n.Out {
		if flow.To != nil && !yield(flow.To) {
			return
		}
	}
	for _, event := range n.Edge {
		if !yield(event) {
			return
		}
	}
}

// Previous is the reverse of [Node.Next].
func (n *Node) Previous(yield func(*Node) bool) {
	for _, flow := range n.In {
		if flow.From != nil && flow.To == n && !yield(flow.From) {
			return
		}
	}
	if n.Host != nil {
		yield(n.Host)
	}
}

// rank finds the loops by Kosaraju's algorithm, and marks the flows that close them.
func (c *compiler) rank() {
	order, loops := c.postorder()
	slices.Reverse(order)
	if !loops {
		for i, n := range order {
			n.Rank = int32(i)
		}
		return
	}
	ranked := make([]bool, len(c.Nodes))
	var stack []*Node
	for i, root := range order {
		if ranked[root.Place] {
			continue
		}
		ranked[root.Place] = true
		for stack = append(stack, root); len(stack) > 0; {
			n := stack[len(stack)-1]
			stack, n.Rank = stack[:len(stack)-1], int32(i)
			for before := range n.Previous {
				if !ranked[before.Place] {
					ranked[before.Place], before.Cyclic, root.Cyclic = true, true, true
					stack = append(stack, before)
				}
			}
		}
	}
}

// postorder walks depth first from the nodes that nothing leads to, then from any that are left.
func (c *compiler) postorder() (order []*Node, loops bool) {
	const unseen, open, closed = 0, 1, 2
	type call struct {
		place, next int32
	}
	colour, order := make([]uint8, len(c.Nodes)), make([]*Node, 0, len(c.Nodes))
	calls := make([]call, 0, len(c.Nodes))
	visit := func(n *Node) {
		if n != nil && colour[n.Place] == unseen {
			colour[n.Place], calls = open, append(calls, call{place: n.Place})
		}
	}
	for _, sourcesOnly := range [...]bool{true, false} {
		for _, root := range c.Nodes {
			if sourcesOnly && (len(root.In) > 0 || root.Host != nil) {
				continue
			}
			for visit(root); len(calls) > 0; {
				top := &calls[len(calls)-1]
				n, i := c.Nodes[top.place], int(top.next)
				switch top.next++; {
				case i >= len(n.Out)+len(n.Edge):
					colour[n.Place], order, calls = closed, append(order, n), calls[:len(calls)-1]
				case i >= len(n.Out):
					loops = loops || colour[n.Edge[i-len(n.Out)].Place] == open
					visit(n.Edge[i-len(n.Out)])
				case n.Out[i].To != nil && colour[n.Out[i].To.Place] == open:
					n.Out[i].Back, n.Cyclic, loops = true, true, true
				default:
					visit(n.Out[i].To)
				}
			}
		}
	}
	return order, loops
}
