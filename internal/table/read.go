package table

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// MaxBytes is the most that a file may hold, once unpacked.
const MaxBytes = 1 << 30

var errTooLarge = fmt.Errorf("it holds more than %d GiB once unpacked; split it into several files", MaxBytes>>30)

// Read returns the sheets of a delimited text file or an xlsx workbook, gzipped or not. It goes by
// the content; name is only for messages. No sheet is empty.
func Read(name string, r io.Reader) ([]*Sheet, error) {
	sheets, err := read(name, r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(sheets) == 0 {
		return nil, fmt.Errorf("%s: the file is empty; export it again", name)
	}
	return sheets, nil
}

func read(name string, r io.Reader) ([]*Sheet, error) {
	data, err := readAll(r)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		if data, err = gunzip(data); err != nil {
			return nil, err
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(name, data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is an old .xls workbook, or one with a password; save it as .xlsx without a password")
	}
	return readDelimited(name, data)
}

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, errTooLarge
	}
	return data, err
}

func gunzip(packed []byte) ([]byte, error) {
	var data []byte
	z, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		data, err = readAll(z)
	}
	if err != nil && !errors.Is(err, errTooLarge) {
		return nil, fmt.Errorf("the gzip file is damaged or cut short (%w); copy it again", err)
	}
	return data, err
}
