package drug

import "strings"

// otherNames has each drug's usual abbreviations and spellings, less those that are common words in other traits.
var otherNames = map[string]string{
	"amikacin":                      "amk ami",
	"amoxicillin":                   "amx amox amoxycillin",
	"amoxicillin clavulanate":       "amc amoxiclav",
	"ampicillin":                    "amp",
	"ampicillin sulbactam":          "sam",
	"azithromycin":                  "azi azm",
	"aztreonam":                     "atm azt",
	"carbenicillin":                 "carb",
	"cefazolin":                     "czo cfz cephazolin",
	"cefepime":                      "fep",
	"cefiderocol":                   "fdc",
	"cefixime":                      "cfm",
	"cefotaxime":                    "ctx",
	"cefoxitin":                     "fox",
	"cefpodoxime":                   "cpd",
	"ceftaroline":                   "cpt",
	"ceftazidime":                   "caz",
	"ceftazidime avibactam":         "cza",
	"ceftolozane tazobactam":        "czt",
	"ceftriaxone":                   "cro axo",
	"cefuroxime":                    "cxm",
	"chloramphenicol":               "chl cam",
	"ciprofloxacin":                 "cip cipro",
	"clarithromycin":                "clr",
	"clavulanate":                   "clavulanic clav",
	"clindamycin":                   "cli",
	"colistin":                      "col cst",
	"daptomycin":                    "dap",
	"doripenem":                     "dor",
	"doxycycline":                   "dox",
	"ertapenem":                     "etp",
	"erythromycin":                  "ery",
	"ethambutol":                    "emb",
	"fluconazole":                   "flc",
	"fosfomycin":                    "fos",
	"gentamicin":                    "gen gent gm gentamycin",
	"imipenem":                      "ipm imi",
	"isoniazid":                     "inh",
	"kanamycin":                     "kan",
	"levofloxacin":                  "lev lvx",
	"linezolid":                     "lzd lnz",
	"meropenem":                     "mem mero",
	"minocycline":                   "mno",
	"moxifloxacin":                  "mxf mfx",
	"nalidixic":                     "nal",
	"nitrofurantoin":                "nit",
	"norfloxacin":                   "nor",
	"ofloxacin":                     "ofx",
	"oxacillin":                     "oxa",
	"penicillin":                    "pen benzylpenicillin",
	"piperacillin":                  "pip",
	"piperacillin tazobactam":       "tzp ptz",
	"rifampicin":                    "rif rifampin",
	"spectinomycin":                 "spec",
	"streptomycin":                  "str strep",
	"sulfamethoxazole":              "smx sulfa sulphamethoxazole",
	"tazobactam":                    "tazo",
	"teicoplanin":                   "tec",
	"tetracycline":                  "tcy tet",
	"tigecycline":                   "tgc",
	"tobramycin":                    "tob",
	"trimethoprim":                  "tmp trim",
	"trimethoprim sulfamethoxazole": "sxt cotrimoxazole",
	"vancomycin":                    "van",
}

// spelledOut has the words of the drug for which each of the otherNames stands.
var spelledOut = func() map[string][]string {
	words := map[string][]string{}
	for name, others := range otherNames {
		for other := range strings.FieldsSeq(others) {
			words[other] = strings.Fields(name)
		}
	}
	return words
}()
