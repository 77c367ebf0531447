package modelfile

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
)

// A model file starts with the length of its header, in lengthBytes, and the header starts with headerOpening.
const (
	lengthBytes   = 8
	headerOpening = `{"__metadata__":{"` + versionKey + `":`
)

// Open reads a file of one kind, and its description.
func Open[Spec any](r io.Reader, kind Kind) (*File, Spec, error) {
	var spec Spec
	f, err := Read(r)
	if err != nil {
		return nil, spec, err
	}
	if f.Kind != kind {
		return f, spec, curve.Errorf(code.WrongModelFile, "the model's kind is %q, and not %q", f.Kind, kind)
	}
	if err := json.Unmarshal(f.description, &spec); err != nil {
		return f, spec, ErrDamaged
	}
	return f, spec, nil
}

// Read reads a file and checks that it is whole. Its errors do not name the file.
func Read(r io.Reader) (*File, error) {
	buffered := bufio.NewReader(io.LimitReader(r, maxBytes))
	head, _ := buffered.Peek(lengthBytes + len(headerOpening)) // ReadAll meets any error again
	if len(head) == 0 {
		return nil, ErrDamaged
	}
	// A file that ends within the opening is still a model, though one that is cut short.
	if len(head) <= lengthBytes || !strings.HasPrefix(headerOpening, string(head[lengthBytes:])) {
		return nil, curve.Errorf(code.WrongModelFile,
			"this is not an Auxo model; give the model.auxo that an earlier run wrote")
	}
	data, err := io.ReadAll(buffered)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

// parse takes the whole of a file that opens as a model does.
func parse(data []byte) (*File, error) {
	headerBytes := binary.LittleEndian.Uint64(data)
	if headerBytes > uint64(len(data)-lengthBytes) {
		return nil, ErrDamaged
	}
	_, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, ErrDamaged
	}
	content, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, ErrDamaged
	}

	metadata := header.Metadata()
	version, err := strconv.Atoi(metadata[versionKey])
	if err == nil && version > Version {
		return nil, curve.Errorf(code.NewerModel,
			"the model has format %d, and this Auxo reads up to %d; upgrade Auxo", version, Version)
	}
	f := &File{
		Kind:        Kind(metadata[kindKey]),
		description: []byte(metadata[descriptionKey]),
		tensors:     map[string]safetensors.TensorView{},
	}
	for _, tensor := range content.Tensors() {
		f.tensors[tensor.Name] = tensor.TensorView
	}
	if version < 1 || metadata[checksumKey] != f.checksum() {
		return nil, ErrDamaged
	}
	return f, nil
}

// Get returns a tensor, which must have the shape and be finite. If it has another shape, or if anything has
// failed before, it is nil.
func (f *File) Get(name string, shape ...int) []float32 {
	data := get[float32](f, name, safetensors.F32, shape...)
	for _, v := range data {
		f.Check(math.Abs(float64(v)) <= math.MaxFloat32) // NaN fails this too
	}
	return data
}

func get[T float32 | uint64](f *File, name string, dataType safetensors.DType, shape ...int) []T {
	tensor := f.tensors[name]
	f.Check(tensor.DType() == dataType && slices.Equal(tensor.Shape(), storedShape(shape)))
	if f.err != nil {
		return nil
	}
	data := make([]T, len(tensor.Data())/binary.Size(T(0)))
	_, err := binary.Decode(tensor.Data(), binary.LittleEndian, data)
	f.Check(err == nil)
	return data
}

// Bits returns a matrix of bits, whose width must be positive.
func (f *File) Bits(name string, rows, width int) bitmat.Matrix {
	const bitsPerWord = 64
	wordsPerRow := (width + bitsPerWord - 1) / bitsPerWord
	bitsInLastWord := width % bitsPerWord

	words := bitmat.Row(get[uint64](f, name, safetensors.U64, rows, wordsPerRow))
	m := bitmat.Matrix{Width: width}
	for row := range slices.Chunk(words, wordsPerRow) {
		if bitsInLastWord > 0 {
			padding := row[wordsPerRow-1] >> bitsInLastWord
			f.Check(padding == 0)
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}

// Matrix returns a matrix of the given width, and of one row or more.
func (f *File) Matrix(name string, width int) matrix.Matrix {
	const bytesPerValue = 4
	values := len(f.tensors[name].Data()) / bytesPerValue
	rows := max(1, values/width)
	return matrix.Matrix{Rows: rows, Width: width, Data: f.Get(name, rows, width)}
}

// Scaling returns a scaling of the given width.
func (f *File) Scaling(name string, width int) matrix.Scaling {
	s := matrix.Scaling{
		Centre: f.Get(name+".centre", width),
		Spread: f.Get(name+".spread", width),
	}
	for _, spread := range s.Spread {
		f.Check(spread > 0)
	}
	return s
}
