Register-ArgumentCompleter -Native -CommandName troupe -ScriptBlock {
    param($typed, $line)
    $words = @{ ENTRIES }
    $command = "$($line.CommandElements[1])"
    if (-not $words.ContainsKey($command)) { $command = '' }
    $words[$command] -split ' ' | Where-Object { $_.StartsWith($typed) }
}
