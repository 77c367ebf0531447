package analysis

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/shard"
)

// Sharing lets several processes divide a run's long tasks, and lets a run that was stopped resume.
type Sharing struct {
	// Folder keeps each finished task. A task that is there already is not done again.
	Folder string
	// Part is the share of the tasks to do. The result is then Partial, and a later run without a Part gathers them.
	Part shard.Part
}

// Check reports options that do not go together.
func (s Sharing) Check() error {
	if s.partial() && s.Folder == "" {
		return curve.Errorf(code.MissingOption, "%v needs %v, the folder that the parts share",
			option.Part, option.Work)
	}
	return nil
}

func (s Sharing) partial() bool { return s.Part != shard.Part{} }

// sharedOptions are those of the analyses that have tasks.
type sharedOptions interface {
	AnalyzeOptions | TraitsOptions | EmbedOptions | GenomeOptions
}

// openStore gives a run that has read its inputs a folder of its own for tasks, within the one that is shared.
// That folder is named for all that could change a result, so no run can take the tasks of another.
func openStore[Options sharedOptions](r *run, s Sharing, o Options) error {
	// Twelve bytes make a short name that two runs will never share by chance.
	const keyBytes = 12
	if err := s.Check(); err != nil || s.Folder == "" {
		return err
	}
	settings, err := json.Marshal(o)
	if err != nil {
		return curve.Errorf(code.BadOption, "an option is not a finite number (%w)", err)
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s %d %T %s %q", Version(), r.Seed, o, settings, r.Inputs))
	r.store = shard.NewStore(filepath.Join(s.Folder, hex.EncodeToString(key[:keyBytes])))
	return nil
}

// doPart does one part's share of the tasks, and returns a Partial result.
func (r *run) doPart(ctx context.Context, part shard.Part, tasks []shard.Task) (*Result, error) {
	if err := part.Do(ctx, tasks, r.store, r.workers, r.progress); err != nil {
		return nil, err
	}
	partial := &Result{Title: r.Title, Inputs: r.Inputs, Seed: r.Seed, Started: r.Started, Partial: true}
	partial.setTasks(r.store.Tally())
	return partial, nil
}

func (r *Result) setTasks(tally shard.Tally) {
	r.Tasks = &tally
	if tally.Damaged > 0 {
		r.Notes.Warnf(code.DamagedTasks, "Auxo found %s damaged, and did that work again. The results are not affected.",
			text.Count(tally.Damaged, "saved task"))
	}
}
