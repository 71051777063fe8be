package cases

import (
	"slices"

	"caselint/analyze/values"
	"caselint/model"
)

// valueID stands for a value of one field, or for a choice among values that is still to be made.
type valueID uint32

// initial is the value that a field has before it is written, and again once it is forgotten.
const initial valueID = 0

type fieldValues struct {
	entries []valueEntry
	ids     map[string]valueID // by the value as JSON
	domains map[string]*domain // by their choices as JSON, so that equal ones give equal states
	counter *values.Domain
}

type valueEntry struct {
	value any
	open  *domain
}

func (d *domains) field(field int) *fieldValues {
	v := &d.byField[field]
	if v.ids == nil {
		value := d.program.Fields[field].Default
		v.entries, v.ids, v.domains = []valueEntry{{value: value}}, map[string]valueID{model.FormatValue(value): initial}, map[string]*domain{}
	}
	return v
}

func (d *domains) intern(field int, value any) valueID {
	v := d.field(field)
	switch value.(type) {
	case bool, float64, string: // a field has few values, and comparing is quicker than formatting
		for id, entry := range v.entries[:min(len(v.entries), 8)] {
			if entry.value == value {
				return valueID(id)
			}
		}
	}
	key := model.FormatValue(value)
	id, known := v.ids[key]
	if !known {
		id = valueID(len(v.entries))
		v.ids[key], v.entries = id, append(v.entries, valueEntry{value: value})
	}
	return id
}

// internChoice is intern for one of a domain's choices.
func (d *domains) internChoice(field int, open *domain, choice int) valueID {
	id, known := open.ids[[2]int{field, choice}]
	if !known {
		id = d.intern(field, open.choices[choice].Value)
		open.ids[[2]int{field, choice}] = id
	}
	return id
}

func (d *domains) pendingID(field int, open *domain) valueID {
	v := d.field(field)
	id := slices.IndexFunc(v.entries, func(entry valueEntry) bool { return entry.open == open })
	if id < 0 {
		id, v.entries = len(v.entries), append(v.entries, valueEntry{open: open})
	}
	return valueID(id)
}

// pending returns the choice that an id stands for, or nil if it stands for a value.
func (d *domains) pending(field int, id valueID) *domain { return d.field(field).entries[id].open }

func (d *domains) value(field int, id valueID) any { return d.field(field).entries[id].value }
