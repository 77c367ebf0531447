package code

// The causes that arise in classifying and embedding curves, and in applying a saved model.
const (
	// TrainingCaveat repeats a warning that a saved model kept from its training.
	TrainingCaveat Code = "training_caveat"
	// NoBetterThanBaseline says that a model's held-out score did not beat a plain baseline's.
	NoBetterThanBaseline Code = "no_better_than_baseline"
	// TrainedWithoutHeldOut says that the saved model is the one that was scored, so it did not see every sample.
	TrainedWithoutHeldOut Code = "trained_without_held_out"
	// NoClassesToLearn is a label that has one value, or another value for each sample.
	NoClassesToLearn Code = "no_classes_to_learn"
	// ClassifierNotTuned says that the classes have too few groups to tune and calibrate a classifier.
	ClassifierNotTuned Code = "classifier_not_tuned"
)

// The causes that arise in forecasting.
const (
	// ForecastFrom lists what a forecast is made from, and how each was taken.
	ForecastFrom Code = "forecast_from"
	// UnusablePredictor is a column to forecast from that has gaps, words among its numbers, or too many categories.
	UnusablePredictor Code = "unusable_predictor"
	// FewConditions says that there are too few distinct conditions for a forecast, or for its bands.
	FewConditions Code = "few_conditions"
	// UnseenCategory is a category that a forecaster was not trained on.
	UnseenCategory Code = "unseen_category"
	// InitialReadingsCorrected says that a forecaster takes first readings from which the background is subtracted.
	InitialReadingsCorrected Code = "initial_readings_corrected"
	// SpeciesRecognised says which channels were taken for species, and which for metabolites.
	SpeciesRecognised Code = "species_recognised"
	// Contaminated lists the samples in which a species grew that was not inoculated.
	Contaminated Code = "contaminated"
	// BeyondRange names the parameters whose best values lie outside their ranges.
	BeyondRange Code = "beyond_range"
	// NotCommunities is a set of curves that cannot be fitted as communities of species.
	NotCommunities Code = "not_communities"
	// MethodLeftOut says why a forecast does not draw on one of its methods.
	MethodLeftOut Code = "method_left_out"
	// NothingToRank says that a model has no untested condition to offer.
	NothingToRank Code = "nothing_to_rank"
	// NarrowBands says that a forecast's bands held clearly fewer of the held-out readings than they should.
	NarrowBands Code = "narrow_bands"
	// Extrapolation lists the new conditions that lie outside those of training.
	Extrapolation Code = "extrapolation"
)

// The causes that arise in simulating mechanistic models, and in inferring their parameters.
const (
	// NoSuchModel is a name that no mechanistic model has.
	NoSuchModel Code = "no_such_model"
	// BadModelFile is a mistake in the text of a mechanistic model.
	BadModelFile Code = "bad_model_file"
	// NotInferable is a mechanistic model that cannot be fitted to curves.
	NotInferable Code = "not_inferable"
	// BadParameter is a parameter that the model does not have, or a value that it cannot take.
	BadParameter Code = "bad_parameter"
	// SimulationDiverges is a simulation whose solution does not stay finite.
	SimulationDiverges Code = "simulation_diverges"
	// ModelChannelsMissing says that the samples do not have a channel for each of a model's conditions or species.
	ModelChannelsMissing Code = "model_channels_missing"
	// ModelChannelsMatched says which channel was taken for each of a model's conditions or species.
	ModelChannelsMatched Code = "model_channels_matched"
	// BackgroundFitted says that each sample's background was fitted with a model's parameters.
	BackgroundFitted Code = "background_fitted"
	// TakenAsBlanked says that no background was subtracted before a model was fitted.
	TakenAsBlanked Code = "taken_as_blanked"
	// SimulatedTraining says how many simulations a network learnt from, and with what noise.
	SimulatedTraining Code = "simulated_training"
	// ModelFitsPoorly lists the samples whose readings a mechanistic model does not follow.
	ModelFitsPoorly Code = "model_fits_poorly"
)
