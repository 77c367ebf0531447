package modelfile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
)

// New returns a file that holds a description, as JSON, and no tensors yet.
func New[Spec any](kind Kind, spec Spec) *File {
	description, err := json.Marshal(spec)
	return &File{Kind: kind, description: description, tensors: map[string]safetensors.TensorView{}, err: err}
}

// Put adds a tensor.
func (f *File) Put(name string, data []float32, shape ...int) {
	put(f, name, safetensors.F32, data, shape...)
}

// PutBits adds a matrix of bits, which must have a row or more.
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

func put[T float32 | uint64](f *File, name string, dataType safetensors.DType, data []T, shape ...int) {
	raw, _ := binary.Append(nil, binary.LittleEndian, data) // only a type of no fixed size fails
	tensor, err := safetensors.NewTensorView(dataType, storedShape(shape), raw)
	f.tensors[name] = tensor
	f.err = errors.Join(f.err, err)
}

func storedShape(shape []int) []uint64 {
	stored := make([]uint64, len(shape))
	for i, n := range shape {
		stored[i] = uint64(n)
	}
	return stored
}

// Write writes the file, unless something could not be put in it.
func (f *File) Write(w io.Writer) error {
	if f.err != nil {
		return f.err
	}
	metadata := map[string]string{
		versionKey:     strconv.Itoa(Version),
		kindKey:        string(f.Kind),
		descriptionKey: string(f.description),
		checksumKey:    f.checksum(),
	}
	return safetensors.SerializeToWriter(f.tensors, metadata, w)
}
