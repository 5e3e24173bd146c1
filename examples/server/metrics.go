package main

import "github.com/prometheus/client_golang/prometheus"

// Describe implements prometheus.Collector.
func (h *hub) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(h, out) }

// Collect reads the loops' statistics, which is safe while they run. No metric
// has a room's name as a label, as players choose those.
func (h *hub) Collect(out chan<- prometheus.Metric) {
	h.mu.Lock()
	all, rooms, players := h.closed, len(h.rooms), 0
	for _, r := range h.rooms {
		s := r.loop.Stats()
		players += r.members
		all.Ticks, all.Dropped = all.Ticks+s.Ticks, all.Dropped+s.Dropped
		all.MaxWork, all.MaxLate = max(all.MaxWork, s.MaxWork), max(all.MaxLate, s.MaxLate)
	}
	h.mu.Unlock()

	put := func(name, help string, kind prometheus.ValueType, value float64) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, nil), kind, value)
	}
	put("game_rooms", "Open rooms.", prometheus.GaugeValue, float64(rooms))
	put("game_players", "Connected players.", prometheus.GaugeValue, float64(players))
	put("game_ticks_total", "Ticks of all rooms.", prometheus.CounterValue, float64(all.Ticks))
	put("game_dropped_seconds_total", "Real time that rooms could not catch up on.", prometheus.CounterValue, all.Dropped.Seconds())
	put("game_tick_duration_max_seconds", "The longest recent tick.", prometheus.GaugeValue, all.MaxWork.Seconds())
	put("game_tick_lateness_max_seconds", "The latest start of a recent tick.", prometheus.GaugeValue, all.MaxLate.Seconds())
}
