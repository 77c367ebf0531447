package experiment

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/auxo-bio/auxo/internal/file/outdir"
)

// The limits of a zip that can be imported. An experiment of a thousand plates is well within them.
const (
	MaxArchiveBytes  = 2 << 30
	MaxUnpackedBytes = 4 << 30
	MaxArchiveFiles  = 20_000
)

// Export writes the experiment as a zip of one folder. It leaves out links, locks and files that are half written.
func (f Folder) Export(w io.Writer) error {
	archive := zip.NewWriter(w)
	err := fs.WalkDir(os.DirFS(f.Path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case !travels(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case !travels(entry.Name()) || !entry.Type().IsRegular():
			return nil
		default:
			return f.addToArchive(archive, name, entry)
		}
	})
	if err != nil {
		return err // without its directory, no program takes the zip for a whole one
	}
	return archive.Close()
}

// travels reports whether a file belongs in a zip. The ledgers do, since they let a later run replace the results.
func travels(name string) bool { return !isHidden(name) || name == outdir.LedgerName }

func (f Folder) addToArchive(archive *zip.Writer, name string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: filepath.Base(f.Path) + "/" + name, Method: zip.Deflate, Modified: info.ModTime()}
	packed, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	file, err := os.Open(f.PathOf(name))
	if err != nil {
		return err
	}
	_, err = io.Copy(packed, file)
	return errors.Join(err, file.Close())
}

// ArchiveTooLarge returns the error for a zip that is past any of the limits.
func ArchiveTooLarge(name string) error {
	return fmt.Errorf("%s %w: the limits are %d GiB, or %d GiB and %d files once unpacked; "+
		"unpack it yourself, into the folder of your experiments",
		name, ErrTooLarge, MaxArchiveBytes>>30, MaxUnpackedBytes>>30, MaxArchiveFiles)
}

// Import unpacks a zip as a new experiment, and returns its folder's name. The zip's own name is for messages.
func (s Shelf) Import(name string, content io.Reader) (string, error) {
	spooled, err := os.CreateTemp("", "auxo-import-")
	if err != nil {
		return "", err
	}
	defer func() { _, _ = spooled.Close(), os.Remove(spooled.Name()) }() // it is only a copy
	size, err := io.Copy(spooled, io.LimitReader(content, MaxArchiveBytes+1))
	if err != nil {
		return "", err
	}
	if size > MaxArchiveBytes {
		return "", ArchiveTooLarge(name)
	}
	archive, err := zip.NewReader(spooled, size)
	if err != nil {
		return "", fmt.Errorf("%s is not a whole zip (%w); save or download it again", name, err)
	}
	top, err := topOf(name, archive.File)
	if err != nil {
		return "", err
	}
	folderName := path.Base(cmp.Or(top, strings.TrimSuffix(name, path.Ext(name))))
	return s.add(folderName, func(staged Folder) error {
		if err := staged.unpack(archive.File, top); err != nil {
			return fmt.Errorf("%s cannot be unpacked (%w); save or download it again", name, err)
		}
		content, err := staged.ReadFile(RecipeName)
		if err != nil {
			return err
		}
		if _, err := parseRecipe(name+": "+RecipeName, content); err != nil {
			return err
		}
		_, err = staged.Read()
		return err
	})
}

// topOf checks a zip's files, and returns the folder of its one experiment with a slash, or "" if it has none.
func topOf(archiveName string, files []*zip.File) (string, error) {
	if len(files) > MaxArchiveFiles {
		return "", ArchiveTooLarge(archiveName)
	}
	var tops []string
	room := uint64(MaxUnpackedBytes)
	for _, file := range files {
		// Package zip refuses to unpack more than this stated size.
		if file.UncompressedSize64 > room {
			return "", ArchiveTooLarge(archiveName)
		}
		room -= file.UncompressedSize64
		isPlain := file.Mode().IsRegular() || file.Mode().IsDir()
		if !isPlain || !filepath.IsLocal(file.Name) || strings.Contains(file.Name, `\`) {
			return "", fmt.Errorf("%s holds %q, which is a link or lies outside the experiment; "+
				"ask for a zip that Auxo saved", archiveName, file.Name)
		}
		if folder, name := path.Split(file.Name); name == RecipeName && path.Base(folder) != InputsFolder {
			tops = append(tops, folder)
		}
	}
	if len(tops) != 1 {
		return "", fmt.Errorf("%s must hold one %s, and has %d; if it is a zip of readings, unpack it and add those",
			archiveName, RecipeName, len(tops))
	}
	return tops[0], nil
}

func (f Folder) unpack(files []*zip.File, top string) error {
	root, err := os.OpenRoot(f.Path)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it holds no data
	for _, file := range files {
		name, isWithin := strings.CutPrefix(file.Name, top)
		isInHiddenFolder := strings.Contains("/"+path.Dir(name), "/.") && path.Dir(name) != "."
		if isWithin && file.Mode().IsRegular() && travels(path.Base(name)) && !isInHiddenFolder {
			if err := unpackFile(root, name, file); err != nil {
				return err
			}
		}
	}
	return nil
}

func unpackFile(root *os.Root, name string, file *zip.File) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	packed, err := file.Open()
	if err != nil {
		return err
	}
	defer func() { _ = packed.Close() }() // it was only read
	unpacked, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(unpacked, packed)
	return errors.Join(err, unpacked.Close())
}
