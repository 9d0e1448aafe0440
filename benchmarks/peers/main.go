// Command peers races package search against gruid, a textbook A* and its own
// plain case on the Moving AI speed set, checks that all give the same answers, and prints the
// speed-ups beside their targets as Markdown tables.
//
//	MOVINGAI_DIR=/path/to/maps go run -C benchmarks/peers .
package main

import (
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/internal/movingai"
)

func main() {
	only := flag.String("jobs", "", "run only the jobs whose `names` match this regular expression")
	rows := flag.Int("rows", 200, "scenario rows for each map")
	rounds := flag.Int("rounds", 2, "least number of timed rounds, of which the best counts")
	flag.Parse()
	if err := run(*only, max(*rows, 1), max(*rounds, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func run(only string, rows, rounds int) error {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-jobs: %w", err)
	}
	dir, err := movingai.Dir()
	if err != nil {
		return err
	}
	maps := make([]movingai.Map, len(movingai.SpeedSet))
	for i, name := range movingai.SpeedSet {
		if maps[i], err = movingai.Load(dir, name, rows); err != nil {
			return err
		}
	}
	runtime.GOMAXPROCS(1)
	chosen := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return !pattern.MatchString(j.name) })
	if len(chosen) == 0 {
		return fmt.Errorf("-jobs: no job's name matches %q", only)
	}
	return report(os.Stdout, os.Stderr, chosen, maps, rounds)
}

func report(out, progress io.Writer, jobs []job, maps []movingai.Map, rounds int) error {
	summary := [][]string{{"job", "against", "target", "measured", "range over maps", "by plain totals"}}
	byMap := [][]string{{"map"}}
	for _, m := range maps {
		byMap = append(byMap, []string{m.Name})
	}
	for _, j := range jobs {
		fmt.Fprintln(progress, "timing", j.name)
		if j.alone != nil {
			r := j.alone()
			times, err := r.run(rounds)
			if err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
			summary = append(summary, []string{j.title, j.rival, j.target, figure(times), "", ratio(times.plain) + "×"})
			continue
		}
		if !j.brief {
			byMap[0] = append(byMap[0], j.name)
		}
		var ratios, plain []float64
		for i, m := range maps {
			r := j.onMap(m)
			if r.cases == 0 {
				continue
			}
			times, err := r.run(rounds)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", j.name, m.Name, err)
			}
			if ratios, plain = append(ratios, times.rival/times.ours), append(plain, times.plain); !j.brief {
				byMap[i+1] = append(byMap[i+1], figure(times))
			}
		}
		spread := ratio(slices.Min(ratios)) + "–" + ratio(slices.Max(ratios)) + "×"
		summary = append(summary, []string{j.title, j.rival, j.target, ratio(geometricMean(ratios)) + "×", spread, ratio(geometricMean(plain)) + "×"})
	}
	printTable(out, summary)
	if len(byMap[0]) > 1 {
		printTable(out, byMap)
	}
	return nil
}

func ratio(r float64) string {
	if r < 1 {
		return fmt.Sprintf("%.2f", r)
	}
	return fmt.Sprintf("%.1f", r)
}

// figure shows a speed-up and our time.
func figure(r result) string {
	microseconds := r.ours / 1000
	decimals := max(0, 1-int(math.Floor(math.Log10(microseconds))))
	return fmt.Sprintf("%.1f× (%.*f µs)", r.rival/r.ours, decimals, microseconds)
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

func printTable(out io.Writer, rows [][]string) {
	for i, row := range rows {
		fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(out, "|%s\n", strings.Repeat("---|", len(row)))
		}
	}
	fmt.Fprintln(out)
}
