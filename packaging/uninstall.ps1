<#
.SYNOPSIS
Removes what install.ps1 added, and the models. It asks before it erases the data.
#>
param([switch] $EraseData, [switch] $KeepData)
Set-StrictMode -Version 3
$ErrorActionPreference = 'Stop'

$program = Join-Path $env:LOCALAPPDATA 'primeter-program'
$interpreter = Join-Path $program 'environment\Scripts\python.exe'
$own = Join-Path $env:LOCALAPPDATA 'primeter'
$store = if ($env:PRIMETER_HOME) { $env:PRIMETER_HOME } else { $own }
$database = Join-Path $store 'store.db'

function Remove-Present([string] $Path) {
    if (Test-Path -LiteralPath $Path) { Remove-Item -LiteralPath $Path -Recurse -Force }
}

if ($EraseData -and $KeepData) { throw 'Give -EraseData or -KeepData, not both.' }
if (Test-Path -LiteralPath $interpreter) {
    $null = & $interpreter -P -m primeter --stop
    $erase = [bool] $EraseData
    if (-not ($EraseData -or $KeepData) -and (Test-Path -LiteralPath $database)) {
        $question = 'Also erase the accounts, posts and settings that Primeter keeps? This cannot be undone. [y/N]'
        $erase = (Read-Host $question) -match '^y(es)?$'
    }
    if ($erase) { & $interpreter -P -m primeter forget --all --yes }
}

Remove-ItemProperty 'HKCU:\Software\Microsoft\Windows\CurrentVersion\Run' Primeter -ErrorAction Ignore
$path = (Get-Item 'HKCU:\Environment').GetValue('Path', '', 'DoNotExpandEnvironmentNames')
$rest = @($path.Split(';') | Where-Object { $_ -ne (Join-Path $program 'bin') }) -join ';'
if ($rest -ne $path) { Set-ItemProperty 'HKCU:\Environment' Path $rest -Type ExpandString }
Remove-Present (Join-Path $env:APPDATA 'Microsoft\Windows\Start Menu\Programs\Primeter.lnk')
Remove-Present (Join-Path $own 'autostart.pyw')
Remove-Present (Join-Path $own 'Cache')
if ($env:PRIMETER_MODELS) { Write-Host "The models in $env:PRIMETER_MODELS stay, since you chose that folder." }

if (Test-Path -LiteralPath $database) {
    Write-Host "Your data stays, encrypted, in $store"
} elseif (Test-Path -LiteralPath $store) {
    # By name: PRIMETER_HOME may be a folder with other things in it.
    'clients.json', 'insightface.json', 'clients.lock', 'copy.lock', 'learner.lock', 'server.lock', 'store.lock' |
        ForEach-Object { Remove-Present (Join-Path $store $_) }
    if (-not (Get-ChildItem -LiteralPath $store -Force)) { Remove-Present $store }
}
Set-Location -LiteralPath $env:LOCALAPPDATA # a folder cannot go while it is the current one
[Environment]::CurrentDirectory = $env:LOCALAPPDATA
Remove-Present $program
Write-Host "Primeter is removed. Remove its extension on your browser's extensions page."
