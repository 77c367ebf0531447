package code

// The causes that arise in reading genotypes, tables of strains and trees.
const (
	// NotGenotypes is a file that is in none of the formats of genotypes.
	NotGenotypes Code = "not_genotypes"
	// BadGenotypes is a file of genotypes that is incomplete, or that breaks the rules of its format.
	BadGenotypes Code = "bad_genotypes"
	// UnclearCalls says how calls that are missing, mixed or above 1 were read.
	UnclearCalls Code = "unclear_calls"
	// DoubtfulCalls says what became of the calls that the program which made them marked as doubtful.
	DoubtfulCalls Code = "doubtful_calls"
	// UnclearOrientation is a table of genotypes whose strains could be either its rows or its columns.
	UnclearOrientation Code = "unclear_orientation"
	// RepeatedFeature lists the features that were numbered because they share a name.
	RepeatedFeature Code = "repeated_feature"
	// RepeatedStrain is a strain that has more than one entry, report or tip.
	RepeatedStrain Code = "repeated_strain"
	// BadStrainTable is a table of strains whose header, strains or columns cannot be made out.
	BadStrainTable Code = "bad_strain_table"
	// BadTraitValue is a cell that cannot be a value of its trait.
	BadTraitValue Code = "bad_trait_value"
)

// The causes that arise in making a study of strains.
const (
	// StrainsMatched says how the strains of different files were taken to be the same.
	StrainsMatched Code = "strains_matched"
	// UnmatchedStrains lists the strains that one file has and another lacks.
	UnmatchedStrains Code = "unmatched_strains"
	// TooFewStrains is a study or a training set that has too few strains to learn from.
	TooFewStrains Code = "too_few_strains"
	// ConstantFeatures is a file in which no feature differs between the strains.
	ConstantFeatures Code = "constant_features"
	// UnusedTrait is a column that is not learnt as a trait.
	UnusedTrait Code = "unused_trait"
	// UnmatchedTraits lists the traits that a further table has no column for, or its columns that fit no trait.
	UnmatchedTraits Code = "unmatched_traits"
	// MissingTraitValues counts the strains that have no value of a trait.
	MissingTraitValues Code = "missing_trait_values"
	// TraitClasses says which of a trait's two classes is the positive one, or why it is not taken to have two.
	TraitClasses Code = "trait_classes"
	// TraitIsFeature is a trait that is also among the features, and so would predict itself.
	TraitIsFeature Code = "trait_is_feature"
	// StrainWellsPooled says how a strain's wells were summarised, or why they cannot be.
	StrainWellsPooled Code = "strain_wells_pooled"
	// TraitIsMIC says which traits were read as the results of dilution tests, and how.
	TraitIsMIC Code = "trait_is_mic"
	// BadBreakpoints is a table of breakpoints that cannot be made out, or that does not suit the MICs.
	BadBreakpoints Code = "bad_breakpoints"
	// CovariatesModelled says which batches and covariates were allowed for, or why one was not.
	CovariatesModelled Code = "covariates_modelled"
	// BatchIsLineage is a batch that holds relatives, so that their genomes' effect cannot be told from its own.
	BatchIsLineage Code = "batch_is_lineage"
	// BadAnnotation is a GFF3 file that breaks the rules of its format, or that is of another assembly.
	BadAnnotation Code = "bad_annotation"
	// UnplacedGenes counts the genes and hits that could not be found in their strain's annotation.
	UnplacedGenes Code = "unplaced_genes"
	// MissingLineages is about the strains for which a table gives no lineage.
	MissingLineages Code = "missing_lineages"
)

// The causes that arise in learning from genomes, and in predicting from them.
const (
	// LineagesUntested says that the scores may not hold for new lineages, since too few could be held out.
	LineagesUntested Code = "lineages_untested"
	// UnpredictedTraits lists the traits or channels that a model of genomes predicts no better than its baseline.
	UnpredictedTraits Code = "unpredicted_traits"
	// FoldsPooled lists the traits that were scored over all the folds at once.
	FoldsPooled Code = "folds_pooled"
	// FewResistant lists the drugs that too few training strains resisted, or yielded to, for a model to call one.
	FewResistant Code = "few_resistant"
	// AssociationsLimited says what the tests of association left out, or did in parts.
	AssociationsLimited Code = "associations_limited"
	// NoSuchFeature is a name that no varying gene or variant has.
	NoSuchFeature Code = "no_such_feature"
	// LowCoverage is new genotypes that do not list, or have no call for, features that a model relies on.
	LowCoverage Code = "low_coverage"
	// UnlistedFeatures says what was assumed of the features that new genotypes do not list.
	UnlistedFeatures Code = "unlisted_features"
	// UnseenGenes lists the reported genes that no training strain had.
	UnseenGenes Code = "unseen_genes"
	// DistantStrains lists the new strains that are far from every training strain.
	DistantStrains Code = "distant_strains"
	// IncomparableGenotypes is a file whose features do not mean what those of a model do.
	IncomparableGenotypes Code = "incomparable_genotypes"
	// OutdatedModel is a model that learnt from a kind of file which is now read in more detail.
	OutdatedModel Code = "outdated_model"
	// PowerModel says what a power analysis takes for granted.
	PowerModel Code = "power_model"
	// UnevenCausalGene says that a power analysis found no gene that about half of the strains have.
	UnevenCausalGene Code = "uneven_causal_gene"
)
