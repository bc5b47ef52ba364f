# Adds TROUPE_BIN to the user's PATH, or removes it. The value keeps its kind, so %NAME% still expands.
$ErrorActionPreference = 'Stop'
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
$kind = if ($key.GetValueNames() -contains 'Path') { $key.GetValueKind('Path') } else { 'ExpandString' }
$entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' |
    Where-Object { $_ -and $_.TrimEnd('\') -ne $env:TROUPE_BIN })
if ($env:TROUPE_VERB -eq 'add') { $entries += $env:TROUPE_BIN }
$key.SetValue('Path', ($entries -join ';'), $kind)

# Setting a variable through .NET tells running programs that the environment has changed.
[Environment]::SetEnvironmentVariable('TROUPE_VERB', $null, 'User')
