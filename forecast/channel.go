package forecast

// ChannelName returns the name of the channel that a score is of, or "all" for AllChannels.
func (e *Evaluation) ChannelName(s Score) string {
	if s.Channel == AllChannels {
		return "all"
	}
	return e.Channels[s.Channel]
}
