package object

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w./=,:-]+$`)

// Kubectl writes a command about the object that is safe to paste into a shell. The name may be empty.
func (k Key) Kubectl(verb, resource string, flags ...string) string {
	words := []string{"kubectl", "-n", k.Namespace, verb, strings.TrimSuffix(resource+"/"+k.Name, "/")}
	words = append(words, flags...)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
