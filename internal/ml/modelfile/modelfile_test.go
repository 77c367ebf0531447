package modelfile

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
)

func written(tb testing.TB) []byte {
	tb.Helper()
	f := New(Embedding, []string{"a description"})
	f.Put("weights", []float32{1, -2, 3.5, 0, 5, 6}, 2, 3)
	var content bytes.Buffer
	if err := f.Write(&content); err != nil {
		tb.Fatal(err)
	}
	return content.Bytes()
}

func TestAFileComesBackWhole(t *testing.T) {
	f, spec, err := Open[[]string](bytes.NewReader(written(t)), Embedding)
	if err != nil || spec[0] != "a description" || !slices.Equal(f.Matrix("weights", 3).Row(1), []float32{0, 5, 6}) || f.Err() != nil {
		t.Fatal(spec, err)
	}
	if f.Get("weights", 3, 2); f.Err() == nil {
		t.Error("a tensor of another shape was accepted")
	}
}

func TestEveryCutAndEveryChangeIsRefused(t *testing.T) {
	whole := written(t)
	for i := range whole {
		if _, err := Read(bytes.NewReader(whole[:i])); i > 8 && !errors.Is(err, ErrDamaged) || err == nil {
			t.Errorf("cut to %d bytes: %v", i, err)
		}
		changed := bytes.Clone(whole)
		changed[i] ^= 4
		if _, err := Read(bytes.NewReader(changed)); err == nil {
			t.Errorf("a change to byte %d was accepted", i)
		}
	}
}

func TestOtherFilesAreNamedForWhatTheyAre(t *testing.T) {
	for content, want := range map[string]string{
		"time_h,A1\n0,1\n1,2\n": "not an Auxo model", "\x02\x00\x00\x00\x00\x00\x00\x00{}": "not an Auxo model", "x": "not an Auxo model",
		strings.Replace(string(written(t)), `"auxo_format":"1"`, `"auxo_format":"9"`, 1): "upgrade Auxo", string(written(t)): `kind is "embedding"`,
	} {
		if _, _, err := Open[[]string](strings.NewReader(content), Classifier); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	whole := written(f)
	f.Add(whole)
	f.Fuzz(func(t *testing.T, content []byte) {
		if file, err := Read(bytes.NewReader(content)); err == nil && !slices.Equal(file.Get("weights", 2, 3), []float32{1, -2, 3.5, 0, 5, 6}) {
			t.Error("other weights were accepted")
		}
	})
}
