package dump

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type file struct {
	path     string
	modified time.Time
}

// listFiles returns the named files and those below the named folders, oldest first.
func listFiles(paths []string) ([]file, error) {
	var files []file
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, err
		case info.IsDir():
			found, err := filesBelow(path)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		case info.Mode().IsRegular():
			files = append(files, file{path, info.ModTime()})
		default:
			files = append(files, file{path, time.Now()})
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return a.modified.Compare(b.modified) })
	return files, nil
}

func filesBelow(folder string) ([]file, error) {
	var files []file
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			return nil
		}
		path := filepath.Join(folder, name)
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			files = append(files, file{path, info.ModTime()})
		}
		return err
	})
	if err == nil && files == nil {
		err = fmt.Errorf("%s: holds no .yaml, .yml or .json file", folder)
	}
	return files, err
}
