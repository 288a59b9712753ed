"""The one mind behind the bots for blind chess and Fog of War. It hears news, and plans tries."""
