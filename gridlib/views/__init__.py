"""Pictures and widgets. They only draw."""
