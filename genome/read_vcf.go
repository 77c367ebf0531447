package genome

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/numeric/bitmat"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

const (
	// fixedFields come before a VCF's samples.
	fixedFields = 9
	missingName = "missing"
)

// siteOf returns the part of a variant's name that its site's other features share.
func siteOf(name string) string { return name[:strings.LastIndexByte(name, ':')+1] }

// vcf is what has been seen of a file's records.
type vcf struct {
	*Genotypes
	stream                   *table.Stream
	missing, mixed, filtered int
}

func (g *Genotypes) readVCF(s *table.Stream, line []byte) error {
	for bytes.HasPrefix(line, []byte("##")) {
		line = s.Next()
	}
	header := trimmed(strings.Split(string(line), "\t"))
	if len(header) <= fixedFields || header[0] != "#CHROM" {
		return s.Errorf(code.Todo, "the VCF needs a #CHROM line that names its samples, between tabs; give one that holds all the strains' genotypes, as bcftools merge writes")
	}
	g.Format, g.Strains, g.bits.Width = VCF, slice.Map(header[fixedFields:], strings.TrimSpace), len(header)-fixedFields
	v := vcf{Genotypes: g, stream: s}
	for line = s.Next(); line != nil; line = s.Next() {
		if err := v.record(bytes.TrimRight(line, "\t ")); err != nil {
			return err
		}
	}
	if g.Entries == 0 {
		return fmt.Errorf("%s: the VCF has no records; write it again", g.File)
	}
	g.noteMissing(v.missing)
	if v.mixed > 0 {
		g.Notes.Assumef(code.Todo, "%s: a strain has every allele that its genotype holds, also in the %s.", g.File, text.Count(v.mixed, "mixed call"))
	}
	if v.filtered > 0 {
		g.Notes.Warnf(code.Todo, "%s: %d of its records failed a FILTER, and are used all the same. bcftools view -f PASS,. removes them.", g.File, v.filtered)
	}
	return nil
}

func (g *Genotypes) noteMissing(calls int) {
	if calls > 0 {
		g.Notes.Assumef(code.Todo, "%s: in the %s, a strain has none of the site's alleles, and has its feature %q instead.", g.File, text.Count(calls, "missing call"), missingName)
	}
}

func (v *vcf) record(line []byte) error {
	const chromosome, position, reference, alternatives, filter, info, format = 0, 1, 3, 4, 6, 7, 8
	fields := bytes.SplitN(line, []byte("\t"), fixedFields+1)
	if len(fields) <= fixedFields {
		return v.stream.Errorf(code.Todo, "the record has %d fields, and no genotypes; the file may be cut short", len(fields))
	}
	if first, _, _ := bytes.Cut(fields[format], []byte(":")); string(first) != "GT" {
		return v.stream.Errorf(code.Todo, "the record has no genotypes, since its FORMAT does not start with GT; call the genotypes, or remove it")
	}
	alleles := strings.Split(string(fields[alternatives]), ",")
	if alleles[0] == "." {
		alleles = nil
	}
	if err := checkSize(v.stream, len(v.Features)+len(alleles), len(v.Strains)); err != nil {
		return err
	}
	// The reference allele's row gets the missing calls.
	rows := slice.Map(slice.Indices(1+len(alleles)), func(int) bitmat.Row { return bitmat.NewRow(len(v.Strains)) })
	if err := v.genotypes(fields[fixedFields], rows); err != nil {
		return err
	}
	site, carriers := fmt.Sprintf("%s:%s:", fields[chromosome], fields[position]), bitmat.NewRow(len(v.Strains))
	for i, allele := range alleles {
		name := site + change(string(fields[reference]), allele)
		v.Features, v.bits.Rows = append(v.Features, Feature{name, effectOf(fields[info], allele)}), append(v.bits.Rows, rows[i+1])
		carriers.Add(rows[i+1])
	}
	if missing := rows[0].Count(); missing > 0 {
		v.Features, v.bits.Rows, v.missing = append(v.Features, Feature{Name: site + missingName}), append(v.bits.Rows, rows[0]), v.missing+missing
	}
	if v.Entries, v.Calls = v.Entries+1, v.Calls+carriers.Count(); string(fields[filter]) != "PASS" && string(fields[filter]) != "." {
		v.filtered++
	}
	return nil
}

// change words an allele without the bases at its end that a merger with a longer record adds.
func change(from, to string) string {
	from, to = strings.ToUpper(from), strings.ToUpper(to)
	for min(len(from), len(to)) > 1 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	return strings.ReplaceAll(from+">"+to, ":", "_")
}

func (v *vcf) genotypes(rest []byte, rows []bitmat.Row) error {
	for strain := range v.Strains {
		if len(rest) > 1 && rest[1] == '\t' && int(rest[0]-'0') < min(len(rows), 10) { // the bulk of a large file
			rows[rest[0]-'0'][strain>>6] |= uint64(min(1, rest[0]-'0')) << (strain & 63)
			rest = rest[2:]
			continue
		}
		end := 0
		for end < len(rest) && rest[end] != '\t' && rest[end] != ':' {
			end++
		}
		if !v.genotype(rest[:end], strain, rows) {
			return v.stream.Errorf(code.Todo, "the genotype of %s is %q, which is not among the record's alleles; correct its ALT, or check that the file is whole", text.Short(v.Strains[strain]), text.Short(string(rest[:end])))
		}
		if rest = rest[end:]; len(rest) > 0 && rest[0] == '\t' {
			rest = rest[1:]
		} else {
			_, rest, _ = bytes.Cut(rest, []byte("\t"))
		}
	}
	if len(rest) > 0 {
		return v.stream.Errorf(code.Todo, "the record has more genotypes than the header has samples; write the file again")
	}
	return nil
}

// genotype reports whether it could read a call such as 1, 0/1 or ./.
func (v *vcf) genotype(call []byte, strain int, rows []bitmat.Row) bool {
	last, mixed := -1, false
	for start, end := 0, 0; end <= len(call); end++ {
		if end < len(call) && call[end] != '/' && call[end] != '|' {
			continue
		}
		if word := call[start:end]; string(word) != "." {
			allele, err := strconv.Atoi(string(word))
			if err != nil || allele < 0 || allele >= len(rows) {
				return false
			}
			if last, mixed = allele, mixed || last >= 0 && last != allele; allele > 0 {
				rows[allele].Set(strain)
			}
		}
		start = end + 1
	}
	if last < 0 {
		rows[0].Set(strain)
	}
	if mixed {
		v.mixed++
	}
	return true
}

// effectOf returns the gene, effect and protein change that SnpEff, VEP or bcftools csq gave an allele.
func effectOf(info []byte, allele string) string {
	for item := range bytes.SplitSeq(info, []byte(";")) {
		key, value, _ := bytes.Cut(item, []byte("="))
		if string(key) != "ANN" && string(key) != "CSQ" && string(key) != "BCSQ" {
			continue
		}
		for entry := range strings.SplitSeq(string(value), ",") {
			parts := append(strings.Split(entry, "|"), make([]string, 12)...)
			switch {
			case string(key) == "BCSQ" && strings.HasSuffix(parts[6], ">"+allele):
				return joinFilled(parts[1], parts[0], parts[5])
			case string(key) == "ANN" && parts[0] == allele:
				return joinFilled(parts[3], parts[1], parts[10])
			case string(key) == "CSQ" && parts[0] == allele:
				return joinFilled(parts[3], parts[1], parts[11])
			}
		}
	}
	return ""
}

func joinFilled(parts ...string) string {
	return strings.Clone(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "))
}
