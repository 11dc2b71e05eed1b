// Package loops has loops whose indexes the compiler can and cannot prove to be in range.
package loops

// Sum needs no bounds check, since it ranges over the slice itself.
func Sum(values []int) (sum int) {
	for _, value := range values {
		sum += value
	}
	return sum
}

// Distance counts the edits between two texts. It indexes its row three times for each cell.
func Distance(a, b string, row []int) int {
	for j := range len(b) + 1 {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			cost := diagonal
			if a[i] != b[j] {
				cost++
			}
			diagonal = row[j+1]
			row[j+1] = min(cost, diagonal+1, row[j]+1)
		}
	}
	return row[len(b)]
}
