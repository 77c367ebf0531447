package genotype

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// The fields of a VCF's record that are used.
const (
	chromosomeField   = 0
	positionField     = 1
	referenceField    = 3
	alternativesField = 4
	filterField       = 6
	infoField         = 7
	formatField       = 8
	// firstSampleField follows the fixed fields.
	firstSampleField = 9
)

// vcfReader holds what has been seen of a file's records.
type vcfReader struct {
	*File
	stream        *table.Stream
	missingCalls  int
	mixedCalls    int
	failedRecords int
}

// readVCF reads a VCF of many samples, given its first line.
func (f *File) readVCF(s *table.Stream, line []byte) error {
	for bytes.HasPrefix(line, []byte("##")) {
		line = s.Next()
	}
	header := trimmed(strings.Split(string(line), "\t"))
	if len(header) <= firstSampleField || header[0] != "#CHROM" {
		return s.Errorf(code.BadGenotypes, "the VCF needs a #CHROM line that names its samples, between tabs; "+
			"give one that holds all the strains' genotypes, as bcftools merge writes")
	}
	f.Format = VCF
	f.Strains = slice.Map(header[firstSampleField:], strings.TrimSpace)
	f.Bits.Width = len(f.Strains)

	v := vcfReader{File: f, stream: s}
	for line := s.Next(); line != nil; line = s.Next() {
		if err := v.readRecord(bytes.TrimRight(line, "\t ")); err != nil {
			return err
		}
	}
	if f.Entries == 0 {
		return curve.Errorf(code.BadGenotypes, "%s: the VCF has no records; write it again", f.Name)
	}
	v.addNotes()
	return nil
}

func (v *vcfReader) addNotes() {
	v.noteMissingCalls(v.missingCalls)
	if v.mixedCalls > 0 {
		v.Notes.Assumef(code.UnclearCalls, "%s: a strain has every allele that its genotype holds, also in the %s.",
			v.Name, text.Count(v.mixedCalls, "mixed call"))
	}
	if v.failedRecords > 0 {
		v.Notes.Warnf(code.DoubtfulCalls,
			"%s: %d of its records failed a FILTER, and are used all the same. bcftools view -f PASS,. removes them.",
			v.Name, v.failedRecords)
	}
}

func (v *vcfReader) readRecord(line []byte) error {
	fields := bytes.SplitN(line, []byte("\t"), firstSampleField+1)
	if len(fields) <= firstSampleField {
		return v.stream.Errorf(code.BadGenotypes,
			"the record has %d fields, and no genotypes; the file may be cut short", len(fields))
	}
	if first, _, _ := bytes.Cut(fields[formatField], []byte(":")); string(first) != "GT" {
		return v.stream.Errorf(code.BadGenotypes,
			"the record has no genotypes, since its FORMAT does not start with GT; call the genotypes, or remove it")
	}
	alleles := strings.Split(string(fields[alternativesField]), ",")
	if alleles[0] == "." {
		alleles = nil
	}
	if err := checkSize(v.stream, len(v.Features)+len(alleles), len(v.Strains)); err != nil {
		return err
	}
	// There is a row for each allele, by its number. The reference is no feature, so row 0 takes the missing calls.
	rows := make([]bitmat.Row, 1+len(alleles))
	for i := range rows {
		rows[i] = bitmat.NewRow(len(v.Strains))
	}
	if err := v.readGenotypes(fields[firstSampleField], rows); err != nil {
		return err
	}
	v.addRecord(fields, alleles, rows)
	return nil
}

// addRecord makes a feature of each alternative allele, and of the missing calls if there are any.
func (v *vcfReader) addRecord(fields [][]byte, alleles []string, rows []bitmat.Row) {
	site := fmt.Sprintf("%s:%s:", fields[chromosomeField], fields[positionField])
	carriers := bitmat.NewRow(len(v.Strains))
	for i, allele := range alleles {
		name := site + changeName(string(fields[referenceField]), allele)
		v.add(Feature{Name: name, Annotation: annotationOf(fields[infoField], allele)}, rows[i+1])
		carriers.Add(rows[i+1])
	}
	if missing := rows[0].Count(); missing > 0 {
		v.add(Feature{Name: site + missingState}, rows[0])
		v.missingCalls += missing
	}
	v.Entries++
	v.Calls += carriers.Count()
	if filter := string(fields[filterField]); filter != "PASS" && filter != "." {
		v.failedRecords++
	}
}

// changeName words an allele, such as A>G, without the bases at its end that a merger with a longer record adds.
func changeName(from, to string) string {
	from, to = strings.ToUpper(from), strings.ToUpper(to)
	for min(len(from), len(to)) > 1 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	return strings.ReplaceAll(from+">"+to, ":", "_")
}

// readGenotypes sets each strain in the rows of its alleles, given the fields of all the samples.
func (v *vcfReader) readGenotypes(rest []byte, rows []bitmat.Row) error {
	const digits = 10
	for strain := range v.Strains {
		// The bulk of a large file is one digit and a tab.
		if len(rest) > 1 && rest[1] == '\t' && int(rest[0]-'0') < min(len(rows), digits) {
			allele := rest[0] - '0'
			rows[allele][strain>>6] |= uint64(min(1, allele)) << (strain & 63) // sets nothing for the reference
			rest = rest[2:]
			continue
		}
		end := 0
		for end < len(rest) && rest[end] != '\t' && rest[end] != ':' {
			end++
		}
		legible := v.readGenotype(rest[:end], strain, rows)
		if !legible {
			return v.stream.Errorf(code.BadGenotypes,
				"the genotype of %s is %q, which is not among the record's alleles; "+
					"correct its ALT, or check that the file is whole",
				text.Short(v.Strains[strain]), text.Short(string(rest[:end])))
		}
		rest = rest[end:]
		if len(rest) > 0 && rest[0] == '\t' {
			rest = rest[1:]
		} else {
			_, rest, _ = bytes.Cut(rest, []byte("\t"))
		}
	}
	if len(rest) > 0 {
		return v.stream.Errorf(code.BadGenotypes,
			"the record has more genotypes than the header has samples; write the file again")
	}
	return nil
}

// readGenotype reads one strain's call, such as 1, 0/1 or ./., and reports whether it could.
func (v *vcfReader) readGenotype(genotype []byte, strain int, rows []bitmat.Row) bool {
	previous := -1
	mixed := false
	start := 0
	for end := 0; end <= len(genotype); end++ {
		if end < len(genotype) && genotype[end] != '/' && genotype[end] != '|' {
			continue
		}
		word := genotype[start:end]
		start = end + 1
		if string(word) == "." {
			continue
		}
		allele, err := strconv.Atoi(string(word))
		if err != nil || allele < 0 || allele >= len(rows) {
			return false
		}
		if allele > 0 {
			rows[allele].Set(strain)
		}
		if previous >= 0 && allele != previous {
			mixed = true
		}
		previous = allele
	}
	if previous < 0 {
		rows[0].Set(strain)
	}
	if mixed {
		v.mixedCalls++
	}
	return true
}
