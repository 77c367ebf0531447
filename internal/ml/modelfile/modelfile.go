// Package modelfile reads and writes model.auxo: a safetensors file whose metadata holds the format's
// version, the kind of model, its description in JSON, and a checksum of all that and the tensors.
package modelfile

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Version is that of the files that are written. Every earlier one must stay readable.
const Version = 1

const maxBytes = 1 << 30

// Kind is what a model does.
type Kind string

// The kinds.
const (
	Embedding  Kind = "embedding"
	Classifier Kind = "classifier"
	Forecast   Kind = "forecast"
	Inference  Kind = "inference"
	Genome     Kind = "genome"
)

var (
	errForeign = curve.Errorf(code.WrongModelFile, "this is not an Auxo model; give the model.auxo that an earlier run wrote")
	// ErrDamaged is for a model file whose content is not as it was written.
	ErrDamaged = curve.Errorf(code.DamagedModel, "the model file is cut short or damaged; copy it again, or train the model again")
)

// File is a model's content. Its getters remember their first failure for Err.
type File struct {
	Kind    Kind
	spec    []byte
	tensors map[string]safetensors.TensorView
	err     error
}

// New returns a file that holds a description, and no tensors yet.
func New[Spec any](kind Kind, spec Spec) *File {
	f := &File{Kind: kind, tensors: map[string]safetensors.TensorView{}}
	f.spec, f.err = json.Marshal(spec)
	return f
}

// Put adds a tensor.
func (f *File) Put(name string, data []float32, shape ...int) {
	put(f, name, safetensors.F32, data, shape...)
}

func put[T float32 | uint64](f *File, name string, kind safetensors.DType, data []T, shape ...int) {
	raw, _ := binary.Append(nil, binary.LittleEndian, data) // both have a fixed size
	view, err := safetensors.NewTensorView(kind, slice.Map(shape, func(n int) uint64 { return uint64(n) }), raw)
	f.tensors[name], f.err = view, errors.Join(f.err, err)
}

// PutBits adds a matrix of bits, which has a row or more.
func (f *File) PutBits(name string, m bitmat.Matrix) {
	put(f, name, safetensors.U64, slices.Concat(m.Rows...), len(m.Rows), len(m.Rows[0]))
}

// PutMatrix adds a matrix.
func (f *File) PutMatrix(name string, m matrix.Matrix) { f.Put(name, m.Data, m.Rows, m.Width) }

// PutScaling adds a scaling, as two tensors.
func (f *File) PutScaling(name string, s matrix.Scaling) {
	f.Put(name+".centre", s.Centre, len(s.Centre))
	f.Put(name+".spread", s.Spread, len(s.Spread))
}

// Write writes the file.
func (f *File) Write(w io.Writer) error {
	if f.err != nil {
		return f.err
	}
	about := map[string]string{"auxo_format": strconv.Itoa(Version), "kind": string(f.Kind), "model": string(f.spec), "sha256": f.checksum()}
	return safetensors.SerializeToWriter(f.tensors, about, w)
}

func (f *File) checksum() string {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "%s\n%s\n", f.Kind, f.spec) // a hash does not fail
	for _, name := range slices.Sorted(maps.Keys(f.tensors)) {
		t := f.tensors[name]
		_, _ = fmt.Fprintf(sum, "%s %v\n%s", name, t.Shape(), t.Data())
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Read reads a file and checks that it is whole. Its errors do not name it.
func Read(r io.Reader) (*File, error) {
	buffered := bufio.NewReader(io.LimitReader(r, maxBytes))
	head, _ := buffered.Peek(64) // ReadAll meets any error again
	if len(head) == 0 {
		return nil, ErrDamaged
	}
	const opening = `{"__metadata__":{"auxo_format":` // after the header's length
	if head = head[min(8, len(head)):]; !bytes.HasPrefix(head, []byte(opening)) && (len(head) == 0 || !bytes.HasPrefix([]byte(opening), head)) {
		return nil, errForeign
	}
	data, err := io.ReadAll(buffered)
	if err != nil {
		return nil, err
	}
	if binary.LittleEndian.Uint64(data) > uint64(len(data)-8) {
		return nil, ErrDamaged
	}
	_, header, headerErr := safetensors.ReadMetadata(data)
	all, err := safetensors.Deserialize(data)
	if headerErr != nil || err != nil {
		return nil, ErrDamaged
	}
	about := header.Metadata()
	version, err := strconv.Atoi(about["auxo_format"])
	if err == nil && version > Version {
		return nil, curve.Errorf(code.NewerModel, "the model has format %d, and this Auxo reads up to %d; upgrade Auxo", version, Version)
	}
	f := &File{Kind: Kind(about["kind"]), spec: []byte(about["model"]), tensors: map[string]safetensors.TensorView{}}
	for _, t := range all.Tensors() {
		f.tensors[t.Name] = t.TensorView
	}
	if version < 1 || about["sha256"] != f.checksum() {
		return nil, ErrDamaged
	}
	return f, nil
}

// Open reads a file of one kind, and its description.
func Open[Spec any](r io.Reader, kind Kind) (f *File, spec Spec, err error) {
	switch f, err = Read(r); {
	case err != nil:
	case f.Kind != kind:
		err = curve.Errorf(code.WrongModelFile, "the model's kind is %q, and not %q", f.Kind, kind)
	case json.Unmarshal(f.spec, &spec) != nil:
		err = ErrDamaged
	}
	return f, spec, err
}

// Check fails the file unless its content meets a condition.
func (f *File) Check(sound bool) {
	if !sound {
		f.err = ErrDamaged
	}
}

// Err reports whether any check or getter has failed.
func (f *File) Err() error { return f.err }

// Get returns a tensor, which must have the shape and be finite. It is nil if it has not.
func (f *File) Get(name string, shape ...int) []float32 {
	data := get[float32](f, name, safetensors.F32, shape...)
	f.Check(!slices.ContainsFunc(data, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }))
	return data
}

func get[T float32 | uint64](f *File, name string, kind safetensors.DType, shape ...int) []T {
	t := f.tensors[name]
	if f.Check(t.DType() == kind && slices.EqualFunc(t.Shape(), shape, func(a uint64, b int) bool { return a == uint64(b) })); f.err != nil {
		return nil
	}
	data := make([]T, len(t.Data())/binary.Size(T(0)))
	_, err := binary.Decode(t.Data(), binary.LittleEndian, data)
	f.Check(err == nil)
	return data
}

// Bits returns a matrix of bits, whose width must be positive.
func (f *File) Bits(name string, rows, width int) bitmat.Matrix {
	words := (width + 63) / 64
	m := bitmat.Matrix{Rows: slices.Collect(slices.Chunk(bitmat.Row(get[uint64](f, name, safetensors.U64, rows, words)), words)), Width: width}
	f.Check(width%64 == 0 || !slices.ContainsFunc(m.Rows, func(r bitmat.Row) bool { return r[words-1]>>(width%64) != 0 }))
	return m
}

// Matrix returns a matrix of the given width, and of one row or more.
func (f *File) Matrix(name string, width int) matrix.Matrix {
	rows := max(1, len(f.tensors[name].Data())/4/width)
	return matrix.Matrix{Rows: rows, Width: width, Data: f.Get(name, rows, width)}
}

// Scaling returns a scaling of the given width.
func (f *File) Scaling(name string, width int) matrix.Scaling {
	s := matrix.Scaling{Centre: f.Get(name+".centre", width), Spread: f.Get(name+".spread", width)}
	f.Check(!slices.ContainsFunc(s.Spread, func(v float32) bool { return v <= 0 }))
	return s
}
