-- What has happened in one realm.
return {}
