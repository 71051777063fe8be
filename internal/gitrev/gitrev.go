// Package gitrev reads files as they were where the present branch left another. It runs the git program.
package gitrev

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"caselint/lint/files"
)

// Base is the commit that HEAD and a ref have in common. Close it after use.
type Base struct {
	top     string
	folder  string                       // where git runs
	blobs   map[string]map[string]string // folder, then name, to object id
	renamed map[string]string            // present path to old
	folders map[string]*files.Folder

	mutex    sync.Mutex
	catFile  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// Open finds the base in the repository that holds a file or folder, which need not exist.
func Open(ctx context.Context, inside, ref string) (*Base, error) {
	folder := nearestFolder(inside)
	if os.Getenv("GIT_DIR") != "" { // as in a hook; git then takes the folder where it runs for the top
		folder = "."
	}
	top, err := git(ctx, folder, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	commit, err := git(ctx, folder, "merge-base", "--end-of-options", ref, "HEAD")
	if _, silent := errors.AsType[*exec.ExitError](err); silent {
		return nil, fmt.Errorf("no commit is common to HEAD and %q; a shallow clone needs 'git fetch --unshallow' first", ref)
	} else if err != nil {
		return nil, fmt.Errorf("cannot compare HEAD with %q (in CI, fetch that branch first): %w", ref, err)
	}
	b := &Base{top: top, folder: folder, blobs: map[string]map[string]string{}, renamed: map[string]string{}, folders: map[string]*files.Folder{}}
	if err := errors.Join(b.listFiles(ctx, commit), b.listRenames(ctx, commit)); err != nil {
		return nil, err
	}
	b.catFile = exec.CommandContext(ctx, "git", "-C", folder, "cat-file", "--batch")
	if b.requests, err = b.catFile.StdinPipe(); err != nil {
		return nil, err
	}
	replies, err := b.catFile.StdoutPipe()
	if err != nil {
		return nil, err
	}
	b.replies = bufio.NewReader(replies)
	return b, b.catFile.Start()
}

func nearestFolder(path string) string {
	for {
		if info, err := os.Stat(path); err == nil && info.IsDir() || filepath.Dir(path) == path {
			return path
		}
		path = filepath.Dir(path)
	}
}

// git returns the output of a command. The error is an [exec.ExitError] only if git did not say why it failed.
func git(ctx context.Context, folder string, args ...string) (string, error) {
	out, err := exec.CommandContext(ctx, "git", append([]string{"-C", folder}, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New("git: " + strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

func (b *Base) listFiles(ctx context.Context, commit string) error {
	listing, err := git(ctx, b.folder, "ls-tree", "--full-tree", "-r", "-z", commit)
	for entry := range strings.SplitSeq(listing, "\x00") { // MODE TYPE ID, a tab, PATH
		about, file, _ := strings.Cut(entry, "\t")
		if _, id, isBlob := strings.Cut(about, " blob "); isBlob {
			folder, name := path.Split(file)
			if b.blobs[folder] == nil {
				b.blobs[folder] = map[string]string{}
			}
			b.blobs[folder][name] = id
		}
	}
	return err
}

func (b *Base) listRenames(ctx context.Context, commit string) error {
	listing, err := git(ctx, b.folder, "-c", "diff.relative=false", "diff", "--name-status", "-z", "--find-renames", "--diff-filter=R", commit, "--")
	for fields := strings.Split(listing, "\x00"); len(fields) >= 3; fields = fields[3:] { // SCORE, OLD, NEW
		b.renamed[fields[2]] = fields[1]
	}
	return err
}

// File returns what a file held at the base, and its folder of that time. The data is nil if the file is new.
func (b *Base) File(file string) ([]byte, *files.Folder, error) {
	file, _ = filepath.Abs(file)
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	file = files.Relative(b.top, file)
	if old, ok := b.renamed[file]; ok {
		file = old
	}
	folder, name := path.Split(file)
	blobs := b.blobs[folder]
	if blobs[name] == "" {
		return nil, nil, nil
	}
	if b.folders[folder] == nil {
		b.folders[folder] = files.NewFolder(
			func() []string { return slices.Sorted(maps.Keys(blobs)) },
			func(name string) ([]byte, error) { return b.read(name, blobs[name]) })
	}
	data, err := b.read(file, blobs[name])
	return data, b.folders[folder], err
}

func (b *Base) read(name, id string) ([]byte, error) {
	if id == "" {
		return nil, fs.ErrNotExist
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	fmt.Fprintln(b.requests, id)
	var kind string
	var size int64
	header, _ := b.replies.ReadString('\n')
	if _, err := fmt.Sscan(header, &id, &kind, &size); err != nil {
		return nil, fmt.Errorf("git cannot give the old content of %s", name)
	}
	content := io.LimitReader(b.replies, size)
	data, err := files.ReadAll(name, content)
	_, _ = io.Copy(io.Discard, content) // the rest of one that is too large
	_, _ = b.replies.Discard(len("\n"))
	return data, err
}

// Close ends git.
func (b *Base) Close() error { return errors.Join(b.requests.Close(), b.catFile.Wait()) }
