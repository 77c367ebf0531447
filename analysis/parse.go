package analysis

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"math"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/genome"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/plate"
)

// parser reads one kind of file. It takes the name only for its messages.
type parser[T any] func(name string, r io.Reader) (T, error)

// parse reads a source that must fit in memory, and returns its SHA-256 too.
// A file that is plainly too large is refused before any of it is read.
func parse[T any](ctx context.Context, source Source, read parser[T]) (parsed T, hash string, err error) {
	return parseWithin(ctx, source, table.MaxBytes, read)
}

// parseStream is parse for a parser that reads line by line, and has limits of its own.
func parseStream[T any](ctx context.Context, source Source, read parser[T]) (parsed T, hash string, err error) {
	return parseWithin(ctx, source, math.MaxInt64, read)
}

// parseWithin returns at once when ctx ends. A parser does not stop half-way, but it leaves nothing to clean up.
func parseWithin[T any](ctx context.Context, source Source, maxBytes int64, read parser[T]) (T, string, error) {
	var parsed, nothing T
	digest := sha256.New()
	done := make(chan error, 1)
	go func() {
		content, err := openWithin(source, maxBytes)
		if err == nil {
			parsed, err = read(source.Name, io.TeeReader(content, digest))
			_ = content.Close() // it was only read
		}
		done <- err
	}()
	select {
	case err := <-done:
		return parsed, hex.EncodeToString(digest.Sum(nil)), err
	case <-ctx.Done():
		return nothing, "", ctx.Err()
	}
}

func openWithin(source Source, maxBytes int64) (io.ReadCloser, error) {
	if !source.given() {
		return nil, curve.Errorf(code.MissingOption, "an input that this analysis needs was not given")
	}
	if source.Open == nil {
		return nil, curve.Errorf(code.BadOption, "the source %q has no content to open", source.Name)
	}
	content, err := source.Open()
	if err != nil {
		return nil, err
	}
	if file, isFile := content.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
			_ = content.Close() // it was not read
			return nil, curve.Wrapf("%s: %w", source.Name, table.ErrTooLarge)
		}
	}
	return content, nil
}

func curveParser(o plate.Options) parser[*plate.File] {
	return func(name string, r io.Reader) (*plate.File, error) { return plate.Read(name, r, o) }
}

func breakpointParser(decimal byte) parser[*genome.Breakpoints] {
	return func(name string, r io.Reader) (*genome.Breakpoints, error) {
		return genome.ReadBreakpoints(name, r, decimal)
	}
}
