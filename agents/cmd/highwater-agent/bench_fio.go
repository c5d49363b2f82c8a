package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"highwater.dev/agent/internal/bench"
)

const maxWorkloads = 64

func fioTest(s *benchSettings) func(context.Context) error {
	volumes := s.StringArray("volume", nil, "storage class and empty folder, as `CLASS=FOLDER`; repeat it to compare classes with the first")
	sweep := s.IntSlice("workloads", []int{3, 6, 9, 12}, "`numbers` of workloads to run side by side")
	sizeText := s.String("size", "256Mi", "`size` of each workload's file")
	s.addExperiment(3)
	s.addLoad(20*time.Second, "of the five tests in a run")
	return func(ctx context.Context) (err error) {
		classes, paths, err := parseVolumes(*volumes)
		if err != nil {
			return err
		}
		size, err := resource.ParseQuantity(*sizeText)
		if err != nil || size.CmpInt64(4<<20) < 0 || size.CmpInt64(1<<40) > 0 {
			return fmt.Errorf("--size %q is not a size from 4Mi to 1Ti", *sizeText)
		}
		steps := slices.Compact(slices.Sorted(slices.Values(*sweep)))
		if len(steps) == 0 || steps[0] < 1 || slices.Max(steps) > maxWorkloads {
			return fmt.Errorf("--workloads takes numbers from 1 to %d", maxWorkloads)
		}
		s.storageClasses = classes
		contexts, contextErr := s.contexts(len(paths))
		experiment, err := s.experiment()
		if err := errors.Join(contextErr, err, bench.Require("fio")); err != nil {
			return err
		}
		groups := make([][]bench.Variant, len(steps))
		for i, path := range paths {
			folder, claimErr := bench.ClaimFolder(path)
			if claimErr != nil {
				return claimErr
			}
			defer func() { err = errors.Join(err, folder.Release()) }()
			for step, workloads := range steps {
				// Direct I/O needs whole blocks.
				fio := bench.Fio{Folder: folder, Workloads: workloads, FileBytes: size.Value() >> 20 << 20, Duration: s.duration.value, Progress: s.progress}
				contexts[i].Workloads = workloads
				groups[step] = append(groups[step], bench.Variant{Label: contexts[i].StorageClass, Context: contexts[i], Measure: fio.Measure})
			}
		}
		return experiment.Run(ctx, groups...)
	}
}

func parseVolumes(volumes []string) (classes, paths []string, err error) {
	for _, volume := range volumes {
		class, path, _ := strings.Cut(volume, "=")
		if class = shortText(class); class == "" || path == "" {
			return nil, nil, fmt.Errorf("--volume %q is not CLASS=FOLDER, such as gp3=/scratch", volume)
		} else if slices.Contains(classes, class) {
			return nil, nil, fmt.Errorf("--volume names %q twice", class)
		}
		classes, paths = append(classes, class), append(paths, path)
	}
	if paths == nil {
		return nil, nil, errors.New("give --volume CLASS=FOLDER, such as gp3=/scratch")
	}
	return classes, paths, nil
}
