package plan

import (
	"cmp"
	"math"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
	"caselint/model"
)

// The measures of a stage's card, in pixels.
const (
	cardWidth = 188
	padding   = 12
	rowInset  = 6
	rowWidth  = cardWidth - 2*rowInset
	iconRoom  = 26 // to the left of a task's name
	badgeRoom = 22 // to its right
	axis      = 24 // where the main line meets a card
)

// card draws a stage: its name, a row for each task, and the rules that end it and that no line shows.
func (d *drawing) card(index int) node {
	stage := &d.Stages[index]
	card := &diagram.Shape{Key: d.diagram.AddStage(&stage.Element), Kind: diagram.Stage, Name: stage.Label()}
	switch {
	case stage.Secondary:
		card.Role, card.Outline = "secondary stage", diagram.Dashed
	case stage.Required:
		card.Role, card.Outline = "required stage", diagram.Thick
	default:
		card.Role = "optional stage"
	}
	y := addText(card, typeset.Font{Size: 14, Bold: true}.Wrap(card.Name, cardWidth-2*padding, 3), padding, 11, false)
	y = addText(card, small(card.Role, cardWidth-2*padding), padding, y, true) + 8
	card.Band = layout.Rect{W: cardWidth, H: y}

	shapes := []*diagram.Shape{card}
	y += rowInset
	for _, task := range stage.Tasks {
		row := d.taskRow(&d.Tasks[task])
		row.Parent = card
		row.Move(layout.Point{X: rowInset, Y: y})
		shapes, y = append(shapes, row), row.Box.Bottom()+2
	}
	if len(stage.Tasks) == 0 {
		y = addText(card, small("no tasks", rowWidth), padding, y+2, true) + 4
	}
	for i := range stage.Ends {
		end := &stage.Ends[i]
		if words := d.conditionWords(end); !d.onLine[end] && len(words) > 0 {
			verb := "exits "
			if end.Completes {
				verb = "completes "
			}
			y = addText(card, small(verb+sentence(words...), cardWidth-2*padding), padding, y+3, true) + 3
		}
	}
	card.Box = layout.Rect{W: cardWidth, H: y + rowInset - 2}
	return node{shapes, layout.Node{Size: card.Box.Size(), Axis: axis, Spread: card.Box.H - axis - padding}}
}

func (d *drawing) taskRow(task *model.Task) *diagram.Shape {
	row := &diagram.Shape{Key: d.diagram.AddElement(&task.Element), Kind: diagram.Task, Name: task.Label(), Role: cmp.Or(task.Type, "plain") + " task"}
	var notes []string
	if !task.Required {
		notes = append(notes, "optional")
	}
	for i := range task.Entries {
		notes = append(notes, d.conditionWords(&task.Entries[i])...)
	}
	if task.Skip != nil {
		notes = append(notes, "skipped if "+formula(task.Skip))
	}
	const width = rowWidth - iconRoom - badgeRoom
	y := addText(row, typeset.Font{Size: 12}.Wrap(cmp.Or(row.Name, "Unnamed"), width, 3), iconRoom, 5, false)
	if len(notes) > 0 {
		y = addText(row, typeset.Font{Size: 10}.Wrap(sentence(notes...), width, 4), iconRoom, y, true)
		row.Role = sentence(row.Role, sentence(notes...))
	}
	row.Box = layout.Rect{W: rowWidth, H: y + 5}
	row.Icons = []diagram.Icon{diagram.IconAt(taskGlyph(task), layout.Point{X: iconRoom / 2, Y: 12.5}, 14)}
	return row
}

func small(text string, width float64) typeset.Block {
	return typeset.Font{Size: 10.5}.Wrap(text, width, 4)
}

// addText puts a block on a shape and returns the y below it.
func addText(shape *diagram.Shape, block typeset.Block, x, y float64, muted bool) float64 {
	text := diagram.TextAt(block, x, y)
	text.Muted = muted
	shape.Texts = append(shape.Texts, text)
	return text.Box.Bottom()
}

func pill(kind diagram.Kind, glyph diagram.Glyph, name string) node {
	block := typeset.Font{Size: 11.5, Bold: kind == diagram.Ending}.Wrap(name, 104, 3)
	box := layout.Rect{W: block.W + 42, H: max(30, block.H+12)}
	shape := &diagram.Shape{
		Kind: kind, Name: name, Role: string(kind), Box: box,
		Icons: []diagram.Icon{diagram.IconAt(glyph, layout.Point{X: 17, Y: box.H / 2}, 14)},
		Texts: []diagram.Text{diagram.TextAt(block, 29, (box.H-block.H)/2)},
	}
	return node{[]*diagram.Shape{shape}, layout.Node{Size: box.Size(), Axis: math.Floor(box.H / 2)}}
}

func trigger(glyph diagram.Glyph, name string) node { return pill(diagram.Trigger, glyph, name) }

// caseEnding is drawn anew for each rule that closes the case, which spares long lines.
func caseEnding(completes bool) node {
	ending := pill(diagram.Ending, diagram.Leave, "Case exited")
	if completes {
		ending = pill(diagram.Ending, diagram.Tick, "Case completed")
	}
	ending.shapes[0].Outline = diagram.Thick
	return ending
}

// looseEnd is where an exit leads that no rule listens for.
func looseEnd() node {
	end := trigger(diagram.Stop, "Nothing follows")
	end.shapes[0].Outline = diagram.Dotted
	return end
}
