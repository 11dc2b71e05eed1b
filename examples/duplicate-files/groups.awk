# Prints each file after the least name in its group, so that equal groups give equal lines.
BEGIN { RS = ""; FS = "\n" }
{
  least = $1
  for (i = 2; i <= NF; i++) if ($i < least) least = $i
  for (i = 1; i <= NF; i++) print least "\t" $i
}
