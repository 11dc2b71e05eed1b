package loops

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkSum(b *testing.B) {
	values := make([]int, 1000)
	for b.Loop() {
		Sum(values)
	}
}

func BenchmarkDistance(b *testing.B) {
	for _, words := range []int{1, 30} {
		b.Run(fmt.Sprint("words=", words), func(b *testing.B) {
			from, to := strings.Repeat("kitten ", words), strings.Repeat("sitting ", words)
			row := make([]int, len(to)+1)
			for b.Loop() {
				Distance(from, to, row)
			}
		})
	}
}
