package files

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func writeTree(t *testing.T, contents map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func walkAll(t *testing.T, root string) []string {
	t.Helper()
	found, err := Walk(root, func(string, bool) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	for i := range found {
		found[i] = Relative(root, found[i])
	}
	slices.Sort(found)
	return found
}

func TestWalkIgnoresWhatGitDoes(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	contents := map[string]string{
		".gitignore": "\ufeff*.tmp\r\n# note\n!keep.tmp\n/top\nbuild/\n!build/back\nx[!a]\n{a,b}\n\\#hash\ntrail  \n" +
			"deep/**/z\nall/**\n!all/one\nsub/anchored\n**/any/f\n",
		"sub/.gitignore": "!again.tmp\n/own\n",
	}
	for _, name := range strings.Fields(`a.tmp keep.tmp top sub/top build/f build/back sub/build xa xb a {a,b} #hash trail
		deep/z deep/p/q/z deep/y all/one all/two sub/anchored sub/sub/anchored sub/any/f sub/again.tmp sub/other.tmp own sub/own sub/sub/own`) {
		contents[name] = ""
	}
	root := writeTree(t, contents)
	git := func(folder string, args ...string) []string {
		out, err := exec.Command("git", append([]string{"-C", folder, "-c", "core.excludesFile="}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(string(out))
	}
	git(root, "init")
	for _, folder := range []string{root, filepath.Join(root, "sub"), filepath.Join(root, "sub", "sub")} {
		if got, want := walkAll(t, folder), git(folder, "ls-files", "--others", "--exclude-standard"); !slices.Equal(got, want) {
			t.Errorf("in %s\n got %q\nwant %q", folder, got, want)
		}
	}
}

func TestWalkFollowsLinksToFilesOnly(t *testing.T) {
	root := writeTree(t, map[string]string{"a/model": "", "node_modules/m": ""})
	for link, target := range map[string]string{"a/loop": root, "link": "a/model"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip("needs symbolic links")
		}
	}
	if got, want := walkAll(t, root), []string{"a/model", "link"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadRefusesAHugeFile(t *testing.T) {
	path := filepath.Join(writeTree(t, map[string]string{"huge": ""}), "huge")
	if err := os.Truncate(path, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Errorf("error = %v", err)
	}
}

func TestFindProcess(t *testing.T) {
	process := func(attributes string) string {
		return `<b:definitions xmlns:b="http://www.omg.org/spec/BPMN/20100524/MODEL"><!-- <process id="remark"> -->` +
			`<b:process` + attributes + `/></b:definitions>`
	}
	folder := OnDisk(writeTree(t, map[string]string{
		"a.bpmn": process("\n name='a > \"b\" id=\"x\"' id = 'called'"),
		"b.bpmn": process(` id="twice"`), "c.bpmn": process(` id="twice"`),
		"d.txt": process(` id="text"`), "e.bpmn": process(` id="broken"`) + "<",
	}))
	for id, want := range map[string]bool{"called": true, "x": false, "twice": false, "text": false, "broken": false, "remark": false} {
		if got := folder.FindProcess(id) != nil; got != want {
			t.Errorf("found %q: %v, want %v", id, got, want)
		}
	}
	if _, err := folder.Read("../a.bpmn"); err == nil {
		t.Error("read a file outside the folder")
	}
}
