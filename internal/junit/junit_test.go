package junit

import (
	"strings"
	"testing"
)

func TestWriteCountsAndEscapes(t *testing.T) {
	var out strings.Builder
	err := Write(&out, "all", []Suite{{Name: "a", Cases: []Case{
		{Name: "ok", Class: "a"},
		{Name: "<b>", Class: "a", Failure: &Problem{Message: `"x"`, Details: "]]>\x00"}},
	}}})
	want := `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="all" tests="2" failures="1" errors="0">
  <testsuite name="a" tests="2" failures="1" errors="0">
    <testcase name="ok" classname="a"></testcase>
    <testcase name="&lt;b&gt;" classname="a">
      <failure message="&#34;x&#34;">]]&gt;` + "\uFFFD" + `</failure>
    </testcase>
  </testsuite>
</testsuites>
`
	if err != nil || out.String() != want {
		t.Errorf("got %s (%v)", out.String(), err)
	}
}
