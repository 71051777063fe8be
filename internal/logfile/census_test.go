package logfile

import (
	"fmt"
	"testing"
)

func TestATallyLosesNoCountPastItsLimit(t *testing.T) {
	var tally Tally
	for i := range maxRows + 5 {
		tally.Add([]byte("common"), fmt.Sprint(i))
		tally.Add(fmt.Append(nil, "rare ", i), "")
	}
	rows, others := tally.Top(1)
	if want := (Row{"common", "0", maxRows + 5}); len(rows) != 1 || *rows[0] != want || others != maxRows+5 || len(tally.rows) != maxRows {
		t.Errorf("got %+v and %d others, in %d rows", rows[0], others, len(tally.rows))
	}
}
